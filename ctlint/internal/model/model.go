// Package model describes functions whose Go source is not analysed: assembly,
// the trusted parts of the standard library, and annotated interface methods.
package model

import (
	"go/token"
	"go/types"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
)

// A Model says where a function moves its inputs, and which of them it leaks or calls.
// Arguments are numbered from zero, the receiver first. An argument stands for
// its value and all that it points to, but never for a length or an address.
// A result that no flow reaches is public.
type Model struct {
	Flows []Flow
	Leaks []Leak
	Calls []Call

	// Harmless lists the arguments that neither flow nor leak, nor are called.
	// It has no effect, but shows that they were not forgotten.
	Harmless []int

	// Fields are the operands of kind Field.
	Fields []FieldPath

	// Closures names the models of the functions that this one makes. They have
	// IsClosure set, and share its first SharedLocals buffers.
	Closures  []string
	IsClosure bool

	// Parts are further arguments, numbered after the function's own.
	Parts []Part

	// Dynamic names the interface whose models describe the methods of the
	// first result, such as "hash.Hash".
	Dynamic string

	// Callbacks is set if the function may call the functions passed to it.
	Callbacks bool

	// Retains is set if the function may keep a pointer that is passed to it, so
	// that what is stored there after the call counts too.
	Retains bool
}

// SharedLocals is the number of buffers that a closure captures.
const SharedLocals = 2

// A Call is a call of a function value, or of a method of an interface value.
type Call struct {
	On     int
	Method string // empty for a function value
	Args   []int
	Result bool // the first is used, as an operand of kind Returned

	// Strict makes it a finding to hand a secret to a callee that is not known.
	// Otherwise the rest of the model says what such a callee does.
	Strict bool
}

// A FieldPath names a field of an argument, through any pointers and slices.
type FieldPath struct {
	Arg   int
	Names []string
}

// A Part is a global variable, or a field within a global or an argument. As a
// Pointee it stands for its own memory, and for what it points to.
type Part struct {
	Global *types.Var // if nil, the part is within Arg
	Arg    int
	Fields []int // each selects a field, after following a pointer or a slice if there is one
}

// A Flow makes a place depend on arguments, or on a new secret.
type Flow struct {
	To     Place
	From   []int
	Secret Secret
	Alias  bool // To is a result that may share memory with From, like that of append
	Strict bool // the flow exists only for callers in a strict package

	// Declared limits the flow to secrets that a directive has made.
	Declared bool

	// Moves is set if the values themselves go there, rather than the data behind them.
	Moves bool
}

// A Place is where a function can put data.
type Place struct {
	Kind  PlaceKind
	Index int
}

// A PlaceKind says how to read the index of a Place.
type PlaceKind uint8

// The kinds of place.
const (
	Result    PlaceKind = iota
	Pointee             // the memory that an operand points to
	Reachable           // that, and the memory behind any pointers in it
	State               // the hidden state of an operand, which none of its fields shows
	Target              // the variable that an interface argument points to
	Inner               // what the first result wraps: its State, unless it is of a Dynamic type
)

// A Secret is a secret that a function creates.
type Secret uint8

// The kinds of secret.
const (
	NoSecret   Secret = iota
	Key               // must not leak in any way
	Entropy           // random bytes, which a strict package has to treat as a key
	Credential        // may be sent, but not compared in variable time
)

// A Leak is an argument that must be public.
type Leak struct {
	Arg      int
	Cause    finding.Cause // an empty Name stands for the function
	Compares bool          // it is compared in variable time, which gives away even a credential
	Declared bool          // only the secrets that a directive has made count
	Shallow  bool          // it is an interface value, and no pointer in it is followed
	Pos      token.Pos     // of the instruction that leaks; if there is none, the leak stands at the call
}

// All returns the numbers of n arguments.
func All(n int) []int {
	args := make([]int, n)
	for i := range args {
		args[i] = i
	}
	return args
}
