package runner

// The program has a copy of this file.

// A Batch is all that the program is asked to do.
type Batch struct {
	Jobs  []job
	Calls [][]*Call // which jobs may share
}

// A job calls one function of the program's table. Its original is another, or a negative number.
type job struct {
	Function, Original int
	Calls, Count       int
}

const (
	asWanted   = -1
	onlySafety = -2
)

// A Call has a function's arguments.
type Call struct {
	Frame  [frameBytes]byte // with no addresses yet
	Arrays []*Array
	AtEnd  bool // whether the arrays end at a guard page, or else start at one
	// Results is the part of the frame that has the results.
	Results Output
	// If SizeAt is set, the function may make any number of bytes of its first array, and returns
	// how many. The original is asked for as many, by the word at that offset of the frame.
	SizeAt int

	counts map[string]int64
	nils   []string
}

const frameBytes = 192

// An Array is what a pointer or a slice points to.
type Array struct {
	Name     string
	Offset   int // of its address in the frame
	Data     []byte
	Writable bool
	Same     string // the input whose memory it shares, if any
	Output
}

// An Output says what a call must leave.
type Output struct {
	Want []byte // unless there is an original to ask
	Free []bool // for each of the first bytes, whether it may hold anything
	// If Unit is set, the function returns how many elements of that size count.
	Unit int
	// If Modulus is set, as many of the first bytes as it has are a number of which only the residue
	// counts. It is big-endian and they are little-endian.
	Modulus []byte
}
