// Which level a typed value picks. A level holds [low, high): its low bound, but not its high one. null is an open end.

const TYPED = /^(<=|>=|[<>≤≥])?\s*([-+]?)(\d+|\d*[.,]\d+|\d+[.,]|\d{1,3}(?:[, ]\d{3})+(?:\.\d+)?|\d{1,3}(?:[. ]\d{3})+(?:,\d+)?)$/;
const WRITES_DECIMAL_COMMAS = (0.5).toLocaleString().includes(",");

// The numbers that these digits could mean. "1,250" has two.
function meanings(digits) {
  const plain = digits.replace(/ /g, "");
  const asDecimal = Number(plain.replace(",", "."));
  const asWhole = Number(plain.replace(/[.,]/g, ""));
  const marks = plain.match(/[.,]/g) || [];
  if (marks.length > 1) {
    const last = marks[marks.length - 1];
    return [last === marks[0] ? asWhole : Number(plain.split(marks[0]).join("").replace(",", "."))];
  }
  const couldBeThousands = /^[1-9]\d{0,2}[.,]\d{3}$/.test(plain) && (marks[0] === "," || WRITES_DECIMAL_COMMAS);
  return couldBeThousands ? [asWhole, asDecimal] : [asDecimal];
}

// A laboratory's "<500" or ">4000" picks a level only if no other level could hold it.
function holds(bounds, levels, sign, value) {
  if (!bounds) return false;
  const [low, high] = bounds;
  const isLowest = low === null || !levels.some((other) => other[1] === low);
  if (sign === "<") return isLowest && (low === null || low < value) && (high === null || value <= high);
  if (sign === ">") return high === null && (low === null || low <= value + Math.abs(value) * Number.EPSILON + Number.MIN_VALUE);
  if ((sign === "<=" || sign === "≤") && !isLowest) return false;
  if ((sign === ">=" || sign === "≥") && high !== null) return false;
  return (low === null || low <= value) && (high === null || value < high);
}

// Gives {choice, read}, with levels counted from 1, or {problem}.
function readValue(text, levels, least) {
  const typed = TYPED.exec(text.replace(/\s+/g, " ").replace("−", "-").trim());
  if (!typed) return { problem: "Type only a number, with no unit." };
  const [, sign = "", minus, digits] = typed;
  const values = meanings(digits).map((value) => (minus === "-" ? -value : value));
  const choices = values.map((value) => levels.findIndex((bounds) => holds(bounds, levels, sign, value)) + 1);
  if (choices.some((choice) => choice !== choices[0])) {
    return { problem: `That could be ${values[0]} or ${values[1]}. Leave out any thousands mark, or choose the result.` };
  }
  if (!choices[0]) {
    return { problem: sign ? "That could be more than one result. Choose the result." : "No result covers that value." };
  }
  if (values.some((value) => 0 < value && value < least)) {
    return { problem: "That is very low for this test. Check its unit, or choose the result." };
  }
  return { choice: choices[0], read: values.map((value) => sign + value).join(" or ") };
}
