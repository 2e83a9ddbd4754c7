// Package analyzer exports ctlint as an [analysis.Analyzer].
//
// # Analyzer ctlint
//
// ctlint: report branches, addresses and slow instructions that depend on a secret
//
// Comments say where secrets are, and ctlint follows them through calls,
// memory and packages. Where it cannot follow a marked one, it reports that.
//
//	//ct:secret a, b        these parameters or results hold secrets ("return": every non-error result)
//	//ct:secret             so does this type, field or variable
//	//ct:public             in the same places: it must never hold one
//	//ct:vartime REASON     this function may leak, so no call may hand it a secret
//	//ct:declassify REASON  what this assignment, return, if, switch or call yields is public
//	//ct:ignore RULE REASON this line's findings of the rule are accepted
//	//ct:assume NAME ...    this type of a dependency is "secret", or its function "constant"
//	//ct:appends dst        this function returns dst with bytes appended, and only
//	                        those are declassified by its return statement
//	//ct:strict             in this package, the bytes, words and strings that reach an
//	                        exported function are secret unless marked public
//
// Each finding starts with its rule:
//
//	branch     a secret decides an if, for, switch, &&, ||, min or max
//	index      a secret is an index, a bound, a map key, a size or an address
//	arith      a secret is divided, counts a shift, or is a floating-point operand
//	compare    a secret is compared or decoded by an operation that stops early
//	call       a secret goes to a function that leaks it or cannot be followed
//	public     a secret reaches something marked public
//	asm        any of these happens in assembly, or ctlint cannot read the assembly
//	directive  a //ct: comment is malformed, misplaced or without effect
//
// The ctlint command's -compiled flag adds the rule compiled, for an instruction
// that the compiler made depend on a secret.
//
// Lengths, capacities, pointers and dynamic types are public. Assembly is read
// for amd64, 386, arm64 and arm. The manual, docs/ctlint.md, gives each rule's
// cure and says what ctlint cannot see.
package analyzer
