// Package flow follows secrets through a package and finds where they leak. It is a
// summary-based taint analysis, and stands on these packages:
//
//	taint       abstract values
//	heap        abstract memory
//	sink        the graph from secrets to leaks
//	annotation  what is declared secret or public
//	inventory   the package's functions and entry points
//	cfg         control flow
//	typeset     questions about types
//
// # Values and memory
//
// Cells grow as a body is interpreted from first to last (interpret.go), so a buffer
// is public until a secret is put in it, and a local one is public again once it is
// cleared whole. Within a loop, within the effects of one call, and around a
// goroutine, order plays no part: aliasing there needs no special care.
//
// What a trusted function appends to s[:0] replaces all that shows of s. If that
// is public, as a ciphertext is, the result is treated as declassified. A mask stands only
// for what memory held when it was made (declassify.go, refill.go).
//
// A secret in a value covers all that can be reached from it. Pointers, lengths
// and dynamic types are public: any operation that would make one depend on a
// secret is itself a finding.
//
// A secret that no directive speaks of is reported only where its leak can be shown. So
// it passes through no model that is a guess, and through no reference to merged memory
// (taint.Guessed). A credential leaks only by a comparison (comparison.go).
//
// # Functions
//
// Each function is interpreted on symbolic inputs (frame.go, instr.go,
// call.go, model.go). What a caller could notice becomes its summary
// (summary.go): results, writes, the inputs that must be public, and the calls
// whose target only a caller can know. A call substitutes its arguments into
// that summary (apply.go), which keeps one call apart from another. Summaries
// reach other packages as facts (fact.go).
//
// Last, a harness plays the rest of the program and calls every entry
// point (harness.go). There //ct:strict takes effect, a secret stored in a
// field or a global becomes visible to the other functions, and each
// implementation of an annotated interface method is held to it (contract.go).
// It calls whatever the package hands out (publish.go), and lets the package's own
// implementations answer a call through a caller's value (resolve.go).
// A function is held to an annotated func type where it is converted (functype.go).
// The secrets that end up in globals are passed on to importers (globals.go).
//
// On request, the same sinks also record which operations each secret and each
// input reaches (observe.go), for the check of the compiled code.
//
// # Limits
//
// Paths into memory, the work spent on a function and the size of a summary are
// bounded (budget.go). Beyond the first bound cells are merged. Beyond the others
// the function is tried at a lower precision, and then abandoned (conservative.go): a
// marked secret that reaches it, or that it could come by itself, is a finding. A package
// with no directive also has bounds on its total work and on the size of its facts.
package flow
