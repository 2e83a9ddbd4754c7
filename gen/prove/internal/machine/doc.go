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
// # Words of 32 bits
//
// Counts, [Array.Start] and offsets have 64 bits everywhere, and never wrap. Where the WordSize
// is 4, a general register has 32, and so has each place of a frame and of the arguments. It holds
// an address or a count as the low bits of that number, which [Machine.Narrow] gives.
//
// So a model computes in 32 bits, as its processor does. It hands those terms as they are to
// [Machine.Read], [Machine.Write] and [Machine.Branch], and extends none. An access is allowed if the address
// is congruent to one inside an array. A comparison, a right shift or an extension needs the number
// itself, so the machine first decides how often it has wrapped, with its sign or without.
// An array may be anywhere but in the first page and the last, and a length may be 2^31 - 1.
// So it refuses a signed comparison of addresses, and any with one that is a page or more outside its array.
//
// # Claims
//
// A claim sets the [Hooks], and those of the arrays. A hook may split a range too, by
// [Machine.Decide] or [Machine.Known], and then starts again. A variable changes its meaning
// along a path, so a claim must keep any term that has Counts in a [Machine.Ghost], and may
// remember across calls only what is true of a term whatever its variables' ranges.
package machine
