//go:build (amd64 || arm64) && !purego

package curve25519

import (
	"unsafe"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// These functions use the kernels on words if they may, and otherwise the Go.
//
// For those kernels, the working form of n elements is n sets of four words,
// packed at the start of their storage. An element has room for five.
var _ [unsafe.Sizeof(element{}) - unsafe.Sizeof(words{})]byte

func one(x *element) *words { return (*words)(unsafe.Pointer(x)) }

func four[T Point | cached | ladder](p *T) *[16]uint64 { return (*[16]uint64)(unsafe.Pointer(p)) }

// views returns the storage of p in both forms.
func views[T element | Point | ladder](p *T) ([]element, []words) {
	n := unsafe.Sizeof(*p) / unsafe.Sizeof(element{})
	return unsafe.Slice((*element)(unsafe.Pointer(p)), n), unsafe.Slice((*words)(unsafe.Pointer(p)), n)
}

// enterWords puts p in working form. Going up, it overwrites only what it has read.
func enterWords[T element | Point | ladder](p *T) {
	if backend.Field.Select() == backend.Words {
		elements, packed := views(p)
		for i := range elements {
			packed[i] = reduce(&elements[i])
		}
	}
}

// leaveWords undoes enterWords.
func leaveWords[T element | Point | ladder](p *T) {
	if backend.Field.Select() == backend.Words {
		elements, packed := views(p)
		for i := len(elements) - 1; i >= 0; i-- {
			unpack(&elements[i], &packed[i])
		}
	}
}

func squareWords(x *element) {
	if backend.Field.Select() == backend.Words {
		squareKernel(one(x))
	} else {
		squareGeneric(x)
	}
}

func multiplyWords(x, y *element) {
	if backend.Field.Select() == backend.Words {
		multiplyKernel(one(x), one(y))
	} else {
		multiplyGeneric(x, y)
	}
}

func doubleWords(p *Point) {
	if backend.Field.Select() == backend.Words {
		doubleKernel(four(p), four(p))
	} else {
		doubleGeneric(p, p)
	}
}

func cacheWords(c *cached, p *Point) {
	if backend.Field.Select() == backend.Words {
		cacheKernel(four(c), four(p), &twiceD)
	} else {
		c.set(p)
	}
}

func addCachedWords(p *Point, q *cached, negative ct.Choice) {
	if backend.Field.Select() == backend.Words {
		addCachedKernel(four(p), four(p), four(q), uint64(negative))
	} else {
		addCachedGeneric(p, p, q, int(negative))
	}
}

func addEntryWords(p *Point, q *entry, negative ct.Choice) {
	if backend.Field.Select() == backend.Words {
		addAffineKernel(four(p), four(p), q, uint64(negative))
	} else {
		addEntryGeneric(p, q, negative)
	}
}

func ladderStepWords(s *ladder, u *element, flip ct.Choice) {
	if backend.Field.Select() == backend.Words {
		ladderStepKernel(four(s), one(u), uint64(flip))
	} else {
		ladderStepGeneric(s, u, int(flip))
	}
}
