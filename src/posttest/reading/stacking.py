"""Make tables of a sheet's blocks, stacking those that continue one another."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from xlsxwriter.utility import xl_range

from posttest.reading.blocks import HeadedBlock
from posttest.reading.cells import SeenColumn, as_text
from posttest.reading.grid import SheetGrid
from posttest.reading.table import MOST_ROWS, InputTable, TableError, rows_named

# The heading given to cells past a CSV file's last heading, which mean that the row's cells have moved along.
EXTRA_CELLS = "Extra cells"
# The heading of the column that we add to tell blocks apart by their titles.
SECTION = "Section"
LAST_COLUMN = 16_383

# What a column must share with another block's to be the same column: its name, and which of that name it is.
Key = tuple[str, int]


def tables_of(grid: SheetGrid, blocks: Sequence[HeadedBlock]) -> list[InputTable]:
    stacks: list[list[HeadedBlock]] = []
    for block in blocks:
        if stack := next((stack for stack in stacks if _continues(block, stack[0])), None):
            stack.append(block)
        else:
            stacks.append([block])
    return [_stacked(grid, stack) for stack in stacks] or [InputTable.of([])]


def _columns(block: HeadedBlock) -> dict[Key, int]:
    times, columns = Counter[str](), {}
    for column, name in block.names.items():
        times[name.casefold()] += 1
        columns[name.casefold(), times[name.casefold()]] = column
    return columns


def _continues(block: HeadedBlock, first: HeadedBlock) -> bool:
    """Whether it has the same headings in any order, or a few more, or a few less."""
    fewer, more = sorted(({key for key in _columns(each) if key[0]} for each in (block, first)), key=len)
    return fewer == more or (fewer < more and 2 * len(fewer) > len(more))


def _stacked(grid: SheetGrid, blocks: Sequence[HeadedBlock]) -> InputTable:
    numbers = grid.rows[np.concatenate([block.rows for block in blocks])]
    if len(numbers) > MOST_ROWS:
        raise TableError(f"The table has more than the {MOST_ROWS:,} rows that a sheet holds. Split it in two.")
    headings: dict[Key, str] = {}
    codes: dict[Key, np.ndarray] = {}
    hidden, extra, start = set[Key](), set[Key](), 0
    for block in blocks:
        for key, column in _columns(block).items():
            if key not in headings:
                headings[key], codes[key] = block.names[column], np.zeros(len(numbers), np.int32)
            codes[key][start : start + len(block.rows)] = grid.codes[block.rows, column]
            if grid.columns[column] in grid.hidden_columns:
                hidden.add(key)
            if not key[0] and grid.columns[column] >= grid.line_length(block.band[-1]):
                extra.add(key)
        start += len(block.rows)
    columns = {key: SeenColumn.picked(grid.pool, codes.pop(key)) for key in headings}
    kept = [key for key in headings if key not in extra]
    top, places = grid.rows[blocks[0].band.start], grid.columns[[at for block in blocks for at in block.names]]
    table = InputTable(
        [headings[key] for key in kept],
        [columns[key] for key in kept],
        numbers,
        separator=grid.separator,
        notes=list(dict.fromkeys(note for block in blocks for note in block.notes)),
        address=xl_range(top - 1, places.min(), numbers.max(initial=top) - 1, min(places.max(), LAST_COLUMN)),
        question=blocks[0].question,
        captions=[caption for block in blocks for caption in block.captions],
        hidden=frozenset(index for index, key in enumerate(kept) if key in hidden),
    )
    if len(blocks) > 1:
        _tell_apart(table, blocks, rows_named(grid.rows[block.band[-1]] for block in blocks))
    if extra:
        rows = zip(*(columns[key] for key in sorted(extra)), strict=True)
        table.headings.append(EXTRA_CELLS)
        table.columns.append(SeenColumn.of(str(grid.separator).join(filter(None, map(as_text, row))) for row in rows))
    return table


def _tell_apart(table: InputTable, blocks: Sequence[HeadedBlock], heading_rows: str) -> None:
    note = f"{len(blocks):,} blocks were read as one table, under the headings in {heading_rows}."
    titles = [block.title for block in blocks]
    if len(set(titles)) > 1 and any(titles[1:]):
        codes = np.repeat(np.arange(len(blocks), dtype=np.int32), [len(block.rows) for block in blocks])
        table.headings.append(SECTION)
        table.columns.append(SeenColumn.picked(titles, codes))
        note += f' Their titles are in the column "{SECTION}".'
    table.note(note)
