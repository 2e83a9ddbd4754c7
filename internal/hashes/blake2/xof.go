package blake2

import (
	"errors"
	"io"

	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// An XOF is BLAKE2X as users get it, but for Clone, whose type is the public
// package's. It sets DIT.
type XOF[W Word] struct {
	x **expander[W] // fmt never follows a pointer to a pointer
}

// An expander hashes the message to a root, and then makes each block of output
// by hashing the root with that block's number (the BLAKE2X paper, section 2).
type expander[W Word] struct {
	message     digest[W]
	root, block [8]W // as bytes

	//ct:public
	length uint32 // of the output, or unknownLength
	//ct:public
	position uint64 // the number of bytes read
	//ct:public
	reading bool
}

// unknownLength is the largest value of the length field, which is half a word.
func unknownLength[W Word]() uint32 { return uint32(^W(0) >> (4 * wordSize[W]())) }

func newXOF[W Word]() XOF[W] {
	var all struct { // in one allocation
		p *expander[W]
		x expander[W]
	}
	all.p = &all.x
	return XOF[W]{&all.p}
}

// NewXOF returns the XOF with length bytes of output, or with 2³² blocks if that
// is zero. The key may be empty.
func NewXOF[W Word](length uint32, key []byte) (XOF[W], error) {
	if err := checkKey[W](key); err != nil {
		return XOF[W]{}, err
	}
	if length >= unknownLength[W]() {
		return XOF[W]{}, errors.New(name[W]() + ": XOF length too large")
	}
	if length == 0 {
		length = unknownLength[W]()
	}
	x := newXOF[W]()
	(*x.x).length = length
	ct.WithDIT(func() { (*x.x).message.init(maxSize[W](), key) })
	x.Reset()
	return x, nil
}

// CloneXOF returns an independent copy of x.
func CloneXOF[W Word](x XOF[W]) XOF[W] {
	clone := newXOF[W]()
	ct.WithDIT(func() { **clone.x = **x.x })
	return clone
}

// BlockSize returns the length of a block of the message in bytes.
func (x XOF[W]) BlockSize() int { return blockSize[W]() }

// Reset empties the message, and keeps the key and the length.
func (x XOF[W]) Reset() {
	ct.WithDIT(func() {
		e := *x.x
		p := e.message.header()
		p.set(lengthField, e.length)
		e.message.reset(p)
		e.root, e.block, e.position, e.reading = [8]W{}, [8]W{}, 0, false
	})
}

// Write adds p to the message. It panics after Read.
func (x XOF[W]) Write(p []byte) (n int, err error) {
	if (*x.x).reading {
		panic(name[W]() + ": write to XOF after read")
	}
	ct.WithDIT(func() { (*x.x).message.add(p) })
	return len(p), nil
}

// Read fills p with the next output, or with what is left. Once none is, it
// returns io.EOF.
func (x XOF[W]) Read(p []byte) (n int, err error) {
	e := *x.x
	if e.left() == 0 {
		return 0, io.EOF
	}
	n = int(min(uint64(len(p)), e.left()))
	ct.WithDIT(func() { e.read(p[:n]) })
	return n, nil
}

// left returns the number of bytes that can still be read.
func (e *expander[W]) left() uint64 {
	if e.length == unknownLength[W]() {
		return uint64(maxSize[W]())<<32 - e.position
	}
	return uint64(e.length) - e.position
}

func (e *expander[W]) read(out []byte) {
	root, block := asBytes(e.root[:]), asBytes(e.block[:])
	if !e.reading {
		e.message.sum(root)
		e.reading = true
	}
	size := uint64(maxSize[W]())
	for len(out) > 0 {
		offset := e.position % size
		if offset == 0 {
			p := header[W]{W(min(size, e.left()))}
			p.set(leafSizeField, uint32(size))
			p.set(nodeField, uint32(e.position/size))
			p.set(lengthField, e.length)
			p.set(lengthField+wordSize[W]()/2+1, uint32(size)) // the inner size, after the node's depth
			sum(&p, block, root)
		}
		n := copy(out, block[offset:])
		out = out[n:]
		e.position += uint64(n)
	}
}

// The offsets in bytes of fields of the parameter block.
const (
	leafSizeField = 4
	nodeField     = 8
	lengthField   = 12
)

// set fills in the field at an offset, which lies within one word.
func (p *header[W]) set(offset int, value uint32) {
	p[offset/wordSize[W]()] |= W(value) << (8 * (offset % wordSize[W]()))
}
