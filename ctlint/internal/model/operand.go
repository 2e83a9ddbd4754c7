package model

// An operand is a number that stands for a value within a model. The arguments
// and the Parts have the lowest. The functions in this file make the others.

// An OperandKind says how to read the index of an operand.
type OperandKind uint8

// The kinds of operand.
const (
	Argument OperandKind = iota
	Outside              // a public value of any type, of which nothing else is known
	Local                // points to a buffer of the function's own
	Returned             // the first result of one of Model.Calls
	Closure              // one of Model.Closures
	Field                // one of Model.Fields
)

// An Access leads from an operand to a value inside it.
type Access uint8

// The accesses.
const (
	Whole   Access = iota
	Held           // what has been put in its State
	Wrapped        // what the receiver of a Dynamic type was given as its Inner
	Unboxed        // what an interface value holds
)

const (
	kindShift   = 16
	accessShift = 24
)

// Operand returns the operand of a kind with the given index.
func Operand(kind OperandKind, index int) int { return int(kind)<<kindShift | index }

// Within returns the operand that an access leads to from a whole one.
func Within(operand int, a Access) int { return int(a)<<accessShift | operand }

// Split takes an operand apart.
func Split(operand int) (kind OperandKind, index int, a Access) {
	return OperandKind(operand >> kindShift), operand & (1<<kindShift - 1), Access(operand >> accessShift)
}
