"""A patient: a Case goes in, and a Report comes out. Plain data, with no cells and no markup."""
