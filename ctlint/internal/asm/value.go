package asm

import "math/bits"

// A set has a bit for each of up to 64 sources, or objects.
type set uint64

// all yields the members of s.
func (s set) all(yield func(int) bool) {
	for ; s != 0 && yield(bits.TrailingZeros64(uint64(s))); s &= s - 1 {
	}
}

// far stands for infinity in a span.
const far = 1 << 40

// A span holds the numbers from lo to hi inclusive.
type span struct{ lo, hi int64 }

var anywhere = span{-far, far}

func exactly(n int64) span {
	if n <= -far || n >= far {
		return anywhere
	}
	return span{n, n}
}

func (s span) exact() bool { return s.lo == s.hi }

func (s span) negated() span { return span{-s.hi, -s.lo} }

func (s span) plus(t span) span {
	sum := span{s.lo + t.lo, s.hi + t.hi}
	if s.lo == -far || t.lo == -far {
		sum.lo = -far
	}
	if s.hi == far || t.hi == far {
		sum.hi = far
	}
	return sum.clamped()
}

func (s span) times(n int64) span {
	if n <= 0 || n > 1<<20 {
		return anywhere
	}
	return span{s.lo * n, s.hi * n}.clamped()
}

func (s span) clamped() span { return span{min(max(s.lo, -far), far-1), max(min(s.hi, far), 1-far)} }

// wrapped returns s as a signed number of 32 bits.
func (s span) wrapped() span {
	fits := func(n int64) bool { return n == int64(int32(n)) || n == far || n == -far }
	switch {
	case s.exact():
		return exactly(int64(int32(s.lo)))
	case fits(s.lo) && fits(s.hi):
		return s
	}
	return anywhere
}

// A value is what is known of a register or a piece of memory.
type value struct {
	taint   set // the sources that it depends on
	objects set // the objects that it may point into
	span        // its offset in them or, if there are none, the number itself

	// After a partial write, the low lowSize bytes depend only on lowTaint.
	lowTaint set
	lowSize  uint8

	zeros uint8 // a number that is not exact is a multiple of 1<<zeros
	unset bool  // nothing has been written here
}

var unset = value{span: anywhere, unset: true}

func number(taint set) value { return value{taint: taint, span: anywhere} }

func pointer(objects set, offset int64) value { return value{objects: objects, span: exactly(offset)} }

// mix is an arbitrary function of v and w. It may still be one of their pointers.
func (v value) mix(w value) value {
	return value{taint: v.taint | w.taint, objects: v.objects | w.objects, span: anywhere}
}

func (v value) add(w value) value {
	sum := v.mix(w)
	if v.objects == 0 || w.objects == 0 {
		sum.span, sum.zeros = v.plus(w.span), min(v.lowZeros(), w.lowZeros())
	}
	return sum
}

func (v value) sub(w value) value {
	diff := v.mix(w)
	if v.objects == w.objects && v.objects&(v.objects-1) == 0 {
		diff.objects = 0 // the distance between two places in one object
	} else if w.objects != 0 {
		return diff
	}
	// Outside the stack one object stands for many, so no distance is certain.
	if diff.span = v.plus(w.negated()); diff.exact() && w.objects&^(locals|args) != 0 {
		diff.span = anywhere
	}
	return diff
}

func (v value) and(mask int64) value {
	out := value{taint: v.taint, objects: v.objects, span: anywhere}
	switch {
	case v.objects == 0 && v.exact():
		out.span = exactly(v.lo & mask)
	case mask >= 0 && mask < far:
		out.objects, out.span = 0, span{0, mask}
	case mask < 0 && mask > -far:
		out.span = v.plus(span{mask + 1, 0})
		if v.objects == 0 && v.lo >= 0 {
			out.lo = max(out.lo, 0)
		}
	}
	return out
}

// narrow returns the low size bytes of v.
func (v value) narrow(size int64) value {
	if size <= int64(v.lowSize) {
		v.taint = v.lowTaint
		if size == int64(v.lowSize) {
			v.lowTaint, v.lowSize = 0, 0
		}
	}
	if size < 8 {
		if whole := (span{0, min(int64(1)<<(8*size)-1, far)}); v.objects != 0 || v.lo < 0 || v.hi > whole.hi {
			v.objects, v.span = 0, whole
		}
	}
	v.unset = false
	return v
}

// insert returns v with its low size bytes replaced by those of w.
func (v value) insert(w value, size int64) value {
	w = w.narrow(size)
	out := v.mix(w)
	out.lowTaint, out.lowSize = w.taint, uint8(size)
	if size >= 8 {
		out.objects, out.span = w.objects, w.span
	}
	return out
}

// join returns a value that may be v or w.
func (v value) join(w value) value {
	switch {
	case w.unset || v == w:
		return v
	case v.unset:
		return w
	}
	out := v.mix(w)
	out.span, out.zeros = span{min(v.lo, w.lo), max(v.hi, w.hi)}, min(v.lowZeros(), w.lowZeros())
	if out.objects != 0 && (v.isNonzeroNumber() || w.isNonzeroNumber()) {
		out.objects |= wild
	}
	if out.lowSize = max(v.lowSize, w.lowSize); out.lowSize != 0 {
		if v.lowSize != 0 && w.lowSize != 0 {
			out.lowSize = min(v.lowSize, w.lowSize)
		}
		out.lowTaint = v.narrow(int64(out.lowSize)).taint | w.narrow(int64(out.lowSize)).taint
	}
	return out
}

// lowZeros returns how many of the low bits of v are known to be zero.
func (v value) lowZeros() uint8 {
	switch {
	case v.objects != 0:
		return 0
	case v.exact():
		return uint8(bits.TrailingZeros32(uint32(v.lo)))
	}
	return v.zeros
}

// atMost returns v given that it is no more than limit. A loop's counter is taken
// to the limit at once, before it can be widened past it.
func (v value) atMost(limit int64, unsigned, loops bool) value {
	if v.objects != 0 || v.unset || limit <= 0 || limit >= far {
		return v
	}
	zeros := v.lowZeros()
	if limit = limit >> zeros << zeros; v.lo > limit {
		return v
	}
	if v.zeros = zeros; v.hi > limit || loops {
		v.hi = limit
	}
	if unsigned {
		v.lo, v.hi = max(v.lo, 0), max(v.hi, 0)
	}
	return v
}

func (v value) isNonzeroNumber() bool { return v.objects == 0 && v.span != span{} }

// widen is join, but a bound that moves goes to infinity, so that loops settle.
func (v value) widen(w value) value {
	out := v.join(w)
	if out.lo < v.lo {
		out.lo = -far
	}
	if out.hi > v.hi {
		out.hi = far
	}
	return out
}
