// Package machine runs an assembly function on terms, for every call that its contract allows.
// It knows no instruction set: an [Architecture] gives each instruction its meaning.
//
// Data is symbolic, and may reach no branch and no address. Lengths and other counts are
// linear in variables that each have a range. Where a branch, an index or a mask needs to
// know more, the range is split and the instruction starts again on each part. Every access
// must be inside its array, so a run with no claim at all proves memory safety.
//
// A loop over a length is proved by induction. The machine compares the states before and
// after one pass, and guesses the state after any number of passes. The guess is not
// trusted: it must hold at first, and after every path around the loop.
//
// Where paths join, one is dropped if an earlier path agreed with it on all that was read afterwards.
//
// # Claims
//
// A claim sets the [Hooks], and those of the arrays. A hook may split a range too, by
// [Machine.Decide] or [Machine.Known], and then starts again. A variable changes its meaning
// along a path, so a claim must keep any term that has Counts in a [Machine.Ghost], and may
// remember across calls only what is true of a term whatever its variables' ranges.
package machine
