// Package term is expressions over words of up to 128 bits. It knows no instruction set.
//
// A Builder folds constants and sees through the moving of bits. It makes each
// expression but a Pick once, so comparing pointers compares expressions.
package term

// An Op says how a term's value comes from its fields. Arithmetic wraps.
type Op uint8

const (
	Const      Op = iota // K, of at most 64 bits
	Linear               // K plus the Multiples, of at most 64 bits
	Input                // any number below K, or any at all if K is 0
	Load                 // the bytes of the array Func from offset A, least significant first
	Call                 // Func(A, B, C), with as many operands as it takes
	Slice                // the bits of A from bit K up
	Concat               // A, with B above it; B is no Concat
	SignExtend           // A
	Pick                 // Options[A]
	Select               // B if the bit A is set, else C
	Product              // A·B, unsigned and whole: its width is the sum of theirs
	AddCarry             // A + B + the bit C
	SubBorrow            // A - B - the bit C
	Carry                // the bit that A + B + C carries out
	Borrow               // the bit that is set if A < B + C, unsigned
	SignedLess           // the bit that is set if A < B
	IsZero               // the bit that is set if A is 0
	Add
	Sub
	Mul
	And
	Or
	Xor
	Min // unsigned
	Max // unsigned
)

// A Term is a word of Width bits.
type Term struct {
	expression
	Options []*Term
	ID      uint32 // greater than its operands'
	Line    int    // where it was first computed
	Counts  uint64 // a bit for each count that it depends on
	Data    bool   // whether it depends on an Input or a Load
}

type expression struct {
	Op      Op
	Width   int
	A, B, C *Term
	K       uint64
	Func    *Func
	shape   *shape
}

// A Func is a function that no Op gives, or the name of an array.
type Func struct {
	Name  string
	Width int
	// Apply is the meaning. If it is nil, a proof holds for every function.
	Apply func(a, b, c Wide) Wide
}

// A Wide is a number of up to 128 bits, low word first.
type Wide [2]uint64

// A Builder makes terms. Its zero value is ready for use.
type Builder struct {
	Line int // for new terms
	// If Opaque is set, all data of one width is one term, which equals nothing, not even itself.
	Opaque bool
	// If SliceBitwise is set, a slice of And, Or or Xor is made of its operands' slices.
	// That takes time exponential in their depth.
	SliceBitwise bool
	// If KeepSums is set, a sum or difference of data keeps the operands that its carry has.
	KeepSums bool

	made    table
	shapes  map[string]*shape
	unknown [129]*Term
	terms   uint32
}

func ones(width int) uint64 { return 1<<width - 1 }

// Signed reads a constant, or that of a Linear, in two's complement.
func (t *Term) Signed() int64 { return signed(t.K, t.Width) }

func signed(x uint64, width int) int64 { return int64(x) << (64 - width) >> (64 - width) }

// Is reports whether t is the constant k.
func (t *Term) Is(k uint64) bool { return t.Op == Const && t.K == k }

// Value returns t as a number, if it is made of constants.
func (t *Term) Value() (v Wide, ok bool) {
	switch {
	case t == nil:
		return v, true
	case t.Op == Const:
		return Wide{t.K}, true
	case t.Op != Concat || t.B.Op != Const:
		return v, false
	}
	if v, ok = t.A.Value(); t.A.Width >= 64 {
		v[1] |= t.B.K << (t.A.Width - 64)
	} else {
		v[0], v[1] = v[0]|t.B.K<<t.A.Width, t.B.K>>(64-t.A.Width)
	}
	return v, ok
}

func (b *Builder) add(t *Term) *Term {
	b.terms++
	t.ID, t.Line = b.terms, b.Line
	return t
}

func (b *Builder) intern(e expression) *Term {
	if e.A != nil {
		if b.Opaque && (e.Op == Load || e.A.Data || e.B != nil && e.B.Data || e.C != nil && e.C.Data) {
			return b.Input(e.Width, 0)
		}
		if t := b.fold(e); t != nil {
			return t
		}
	}
	slot := b.made.find(&e)
	if *slot != nil {
		return *slot
	}
	t := b.add(&Term{expression: e, Data: e.Op == Load})
	for _, operand := range [...]*Term{e.A, e.B, e.C} {
		if operand != nil {
			t.Counts, t.Data = t.Counts|operand.Counts, t.Data || operand.Data
		}
	}
	if e.shape != nil {
		t.Counts = e.shape.counts
	}
	*slot = t
	b.made.count++
	return t
}

// Const returns the low bits of k, with zeros above them if width is over 64.
func (b *Builder) Const(width int, k uint64) *Term {
	if width > 64 {
		return b.wide(width, Wide{k})
	}
	return b.intern(expression{Op: Const, Width: width, K: k & ones(width)})
}

func (b *Builder) wide(width int, v Wide) *Term {
	if width <= 64 {
		return b.Const(width, v[0])
	}
	return b.Concat(b.Const(64, v[0]), b.Const(width-64, v[1]))
}

// Input returns a new unknown below limit, or any unknown if limit is 0.
func (b *Builder) Input(width int, limit uint64) *Term {
	if b.Opaque && b.unknown[width] != nil {
		return b.unknown[width]
	}
	t := b.add(&Term{expression: expression{Op: Input, Width: width, K: limit}, Data: true})
	if b.Opaque {
		t.K, b.unknown[width] = 0, t
	}
	return t
}

// Load returns that many bytes of an array as it was at the start. The offset has 64 bits.
func (b *Builder) Load(array *Func, offset *Term, bytes int) *Term {
	return b.intern(expression{Op: Load, Width: 8 * bytes, A: offset, Func: array})
}

// Call returns f of one to three operands.
func (b *Builder) Call(f *Func, operands ...*Term) *Term {
	var o [3]*Term
	copy(o[:], operands)
	return b.intern(expression{Op: Call, Width: f.Width, A: o[0], B: o[1], C: o[2], Func: f})
}

// Remake returns t with each operand x replaced by f(x).
func (b *Builder) Remake(t *Term, f func(*Term) *Term) *Term {
	var o [3]*Term
	for i, operand := range [...]*Term{t.A, t.B, t.C} {
		if operand != nil {
			o[i] = f(operand)
		}
	}
	switch t.Op {
	case Const, Linear, Input:
		return t
	case Slice:
		return b.Slice(o[0], int(t.K), t.Width)
	case Concat:
		return b.Concat(o[0], o[1])
	case Pick:
		options := make([]*Term, len(t.Options))
		for i, option := range t.Options {
			options[i] = f(option)
		}
		return b.Pick(o[0], options)
	case Select:
		return b.Select(o[0], o[1], o[2])
	case AddCarry:
		return b.AddCarry(o[0], o[1], o[2])
	case SubBorrow:
		return b.SubBorrow(o[0], o[1], o[2])
	case Add, Sub, Mul, And, Or, Xor, Min, Max:
		return b.Apply(t.Op, o[0], o[1])
	}
	return b.intern(expression{Op: t.Op, Width: t.Width, A: o[0], B: o[1], C: o[2], Func: t.Func})
}

// Bound returns a number that t, of at most 64 bits and read as unsigned, never exceeds.
func (t *Term) Bound() uint64 {
	switch t.Op {
	case Const:
		return t.K
	case Concat:
		return t.A.Bound() | t.B.Bound()<<t.A.Width
	case And, Min:
		return min(t.A.Bound(), t.B.Bound())
	case Add:
		if a, b := t.A.Bound(), t.B.Bound(); a <= ones(t.Width)-b {
			return a + b
		}
	}
	return ones(t.Width)
}
