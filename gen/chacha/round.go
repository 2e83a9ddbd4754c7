package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

// The four words of a quarter round, and so the four rows of the state.
const (
	a = iota
	b
	c
	d
)

// A quad is the registers of one quarter round.
type quad [4]reg.Register

// A program is vector code not yet emitted, so that other code can be woven
// between its pieces. It spares the flags and the general registers.
type program []func()

func (p *program) add(piece func()) { *p = append(*p, piece) }

// emit emits p with the pieces of other spread evenly through it.
func (p program) emit(other ...func()) {
	next := 0
	for i, piece := range p {
		for ; next*len(p) < (i+1)*len(other); next++ {
			other[next]()
		}
		piece()
	}
}

// quarterRounds adds independent quarter rounds to p, in step with each other.
func (k *kernel) quarterRounds(p *program, quads ...quad) {
	for _, l := range k.cipher.quarterRound {
		k.cipher.line(k, p, l, quads)
	}
}

// rotation returns the byte shuffle that rotates each word of a register left.
func rotation(bits, size int) []byte {
	order := make([]byte, size)
	for i := range order {
		order[i] = byte(i&12 | (i-bits/8)&3)
	}
	return order
}

// shuffle returns where that shuffle is. On 386 keepShuffles has put it there.
func (k *kernel) shuffle(bits int) operand.Mem {
	if k.Is386() {
		return k.parking.Offset(bits / 8 * k.Bytes)
	}
	return k.constant(fmt.Sprint("rotate", bits), rotation(bits, k.Bytes))
}

// keepShuffles copies the shuffles that rotate by whole bytes to the frame,
// where the rounds reach them without loading an address.
func (k *kernel) keepShuffles() {
	for _, bits := range []int{8, 16} {
		k.Move(k.constant(fmt.Sprint("rotate", bits), rotation(bits, k.Bytes)), k.temp)
		k.Move(k.temp, k.shuffle(bits))
	}
}

// rotate rotates each word of x left.
func (k *kernel) rotate(x reg.Register, bits int) {
	switch {
	case k.HasAVX512():
		k.VPROLD(operand.U8(bits), x, x)
	case bits%8 == 0 && k.Features.Contains(cpu.SSSE3):
		k.Op("VPSHUFB", k.shuffle(bits), x, x)
	case bits == 16:
		k.Emit("VPSHUFLW", operand.U8(0b10_11_00_01), x, x)
		k.Emit("VPSHUFHW", operand.U8(0b10_11_00_01), x, x)
	default:
		k.Op("VPSRLD", operand.U8(32-bits), x, k.temp)
		k.Op("VPSLLD", operand.U8(bits), x, x)
		k.Op("VPOR", k.temp, x, x)
	}
}
