// Package edit changes Go source as a table says. It finds each place in the syntax
// tree, and adds text within that line, so that every line keeps its number.
//
// An edit that does not find exactly what it expects is an error.
package edit

// A Set is edits of one tree of packages.
type Set struct {
	Imports []Import
	Funcs   []Func
}

// An Import makes some packages import ours in place of one that they did.
type Import struct {
	Of   string   // the path that they import
	In   []string // the packages
	Ours string   // the path that takes its place

	// Uses has every name of Of's that they may use: a function's signature, or "type T".
	Uses []string
}

// A Func puts a statement at the top of a function, in each file that gives it a body.
type Func struct {
	In        string // the package
	Signature string
	Ours      string // a path to import as "ours", if any

	// Do is the statement. $1 is the first parameter, and $0 the receiver. After a
	// return, the compiler drops the rest of the function.
	Do string
}
