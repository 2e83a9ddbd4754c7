package simd

import (
	"math/bits"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// An Array is memory that a kernel may address.
type Array struct {
	Name   string
	Bytes  Bytes
	Output bool
	// Aliases lists the outputs that may be this input, or one of its elements. No
	// byte of it may be read once theirs is written, so that sharing changes nothing.
	Aliases []*Array
	// If Logged is set, the stores to an output are only listed, wherever they go. Its
	// owner must check their offsets.
	Logged bool
	Stores []Store
}

// A Store is a write at an offset that may depend on the data.
type Store struct {
	Offset *term.Term
	Bytes  Bytes
	Line   int
}

// table returns the address of a read-only symbol.
func (m *Machine) table(mem asmparse.Mem) Scalar {
	m.require(mem.Base == "SB" && mem.Index == "")
	if m.tables[mem.Sym] == nil {
		a := &Array{Name: mem.Sym.String()}
		for _, b := range m.kernel.Table(mem.Sym) {
			a.Bytes = append(a.Bytes, Byte{m.Const(8, uint64(b)), 0})
		}
		m.tables[mem.Sym] = a
	}
	return Scalar{m.tables[mem.Sym], m.Const(64, uint64(mem.Offset))}
}

// address returns where operand i points.
func (m *Machine) address(i int) (a *Array, offset *term.Term) {
	mem := operand[asmparse.Mem](m, i)
	m.require(mem.Sym.Name == "" && mem.Extend == "" && mem.Offset == int64(int32(mem.Offset)))
	base := m.register(mem.Base)
	if base.Array == nil {
		m.Refuse("memory: %s holds no address", mem.Base)
	}
	offset = m.Apply(term.Add, base.Word, m.Const(64, uint64(mem.Offset)))
	if mem.Index != "" {
		m.require(m.kernel.Arch == "amd64")
		offset = m.Apply(term.Add, offset, m.Left(m.word(m.register(mem.Index)), uint64(bits.TrailingZeros(uint(mem.Scale)))))
	}
	return base.Array, offset
}

// inside returns an offset at which a has that many bytes.
func (m *Machine) inside(a *Array, offset uint64, size int) int {
	if size > len(a.Bytes) || offset > uint64(len(a.Bytes)-size) {
		m.Refuse("memory: %d bytes at offset %d are outside %s, which has %d", size, int64(offset), a.Name, len(a.Bytes))
	}
	return int(offset)
}

func (m *Machine) load(i, size int) Bytes {
	a, offset := m.address(i)
	last := m.inside(a, offset.Bound(), size)
	if offset.Op != term.Const && a.Aliases == nil {
		var v Bytes
		all := m.Lanes(a.Bytes[:last+size], 1)
		for j := range size {
			v = append(v, Byte{m.Pick(offset, all[j:][:last+1]), 0})
		}
		return v
	}
	start := int(m.known(offset))
	for _, out := range a.Aliases {
		for j := start; j < start+size; j++ {
			if out.Bytes[j%len(out.Bytes)].of != nil {
				m.Refuse("aliasing: byte %d of %s is read after %s, which may be the same, is written", j, a.Name, out.Name)
			}
		}
	}
	return m.defined(a.Bytes[start:][:size])
}

func (m *Machine) store(i int, v Bytes) {
	switch a, offset := m.address(i); {
	case !a.Output:
		m.Refuse("memory: a write to %s", a.Name)
	case a.Logged:
		a.Stores = append(a.Stores, Store{offset, m.defined(v), m.Line})
	default:
		copy(a.Bytes[m.inside(a, m.known(offset), len(v)):], m.defined(v))
	}
}

// loadWord sets the second of two operands to that many bytes at the first.
func (m *Machine) loadWord(size int) {
	m.operands(2)
	m.setWord(1, m.Lanes(m.load(0, size), size)[0])
}
