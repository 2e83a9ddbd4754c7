package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/output"
	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
)

const blockSize = 64

// columnsReady is the label at which a full batch has had its rounds.
const columnsReady = "columnsReady"

// The general registers. Public values stay in these or in the arguments, so
// the frame holds only secrets.
var (
	position = reg.RDI // the offset in the text at which this batch starts
	left     = reg.RBX // rounds still to do
	batchEnd = reg.RBX // after the rounds, the offset at which the batch ends

	// Only while keystream is being applied, on amd64.
	source, target, stream = reg.R11, reg.R12, reg.R13
)

// A kernel is a function being built that has the parameters dst, src, key,
// nonce and counter.
type kernel struct {
	x86.Vector
	cipher *cipher

	temp  reg.Register   // live only within one piece of a program
	spare []reg.Register // likewise while the rounds last, and free after them

	source, target reg.Register // where toText reads and writes

	input   [4]operand.Mem // the rows of the batch's first block, in every lane
	parking operand.Mem    // four registers' worth, for the columns
	buffer  operand.Mem    // a full batch of keystream
}

// newKernel starts a kernel of ChaCha.
func newKernel(v x86.Vector) *kernel { return chacha.newKernel(v) }

// newKernel lays out the frame and stores the input there. Between batches the
// input is also in the first four registers.
func (ci *cipher) newKernel(v x86.Vector) *kernel {
	k := &kernel{Vector: v, cipher: ci, temp: v.Reg(v.VectorCount() - 1), spare: []reg.Register{v.Reg(v.VectorCount() - 2)}}
	frame := reg.R14
	if k.source, k.target = source, target; k.Is386() {
		frame, k.source, k.target = reg.RBP, reg.RSI, batchEnd // which is set only after the text is written
	}
	if k.HasAVX512() {
		k.temp, k.spare = v.Reg(16), []reg.Register{v.Reg(17), v.Reg(18), v.Reg(19)}
	}
	size := 8*k.Bytes + k.stride()
	if k.pairsSpilled() {
		size += k.stride()
	}
	base := k.AlignedLocal(frame, size, k.Bytes)
	k.parking, k.buffer = base.Offset(4*k.Bytes), base.Offset(8*k.Bytes)

	ci.loadInput(k)
	for row := range k.input {
		k.input[row] = base.Offset(row * k.Bytes)
		k.Move(k.Reg(row), k.input[row])
	}
	return k
}

// Move is that of the emitter, but on 386 it says that the frame is aligned. A
// Core 2 or an Atom is several times slower over a move that may not be.
func (k *kernel) Move(src, dst operand.Op) {
	for _, op := range []operand.Op{src, dst} {
		if m, ok := op.(operand.Mem); ok && k.Is386() && m.Base == k.buffer.Base {
			k.Emit("VMOVDQA", src, dst)
			return
		}
	}
	k.Vector.Move(src, dst)
}

// spread copies the first lane of x to the others.
func (k *kernel) spread(x reg.Register) {
	switch k.Lanes() {
	case 2:
		k.VINSERTI128(operand.U8(1), k.Vector.Vector(16).As(x), x, x)
	case 4:
		k.VSHUFI32X4(operand.U8(0), x, x, x)
	}
}

// stride is the number of bytes in a full batch.
func (k *kernel) stride() int { return 16 * k.Bytes }

// constant returns a register's worth of read-only data.
func (k *kernel) constant(name string, data []byte) operand.Mem {
	return k.global(fmt.Sprintf("%s_%d", name, 8*k.Bytes), data)
}

// global returns read-only data. On 386 it puts the address in DX, so the
// result is good only until the next call.
func (k *kernel) global(name string, data []byte) operand.Mem {
	return k.Near(k.Const(name, data), reg.RDX)
}

// counters returns a constant with the given words in each lane.
func (k *kernel) counters(name string, lane func(int) [4]int) operand.Mem {
	var words []uint32
	for i := range k.Lanes() {
		for _, w := range lane(i) {
			words = append(words, uint32(w))
		}
	}
	return k.constant(name, x86.Words(words...))
}

// argument returns the address of a parameter, or of a part of one.
func (k *kernel) argument(c gotypes.Component) operand.Mem {
	field, err := c.Resolve()
	output.Check(err)
	return field.Addr
}

func (k *kernel) length(slice string) operand.Mem { return k.argument(k.Param(slice).Len()) }

// addBlocks adds to the counter of the rows in the first four registers.
func (k *kernel) addBlocks(n int) {
	row := k.Reg(k.cipher.counterRow)
	k.Op("VPADDD", k.counters(fmt.Sprint("add", n), func(int) [4]int { return [4]int{n} }), row, row)
}

// advance moves the counter past a batch of the given size, and sets batchEnd.
func (k *kernel) advance(size int) {
	for row, input := range k.input {
		k.Move(input, k.Reg(row))
	}
	k.addBlocks(size / blockSize)
	row := k.cipher.counterRow
	k.Move(k.Reg(row), k.input[row])
	k.LEAQ(operand.Mem{Base: position, Disp: size}, batchEnd)
}

// batch makes the smallest batch that has as many bytes as AX says, or else a
// full one, and sets batchEnd. It ends with the keystream in the buffer,
// unless the text covers a full batch: then it emits direct, which must call
// apply to encrypt that text and then jump away.
//
// rounds emits the loop around a double round.
func (k *kernel) batch(rounds func(program), direct func(apply func())) {
	buffered, maxSets := k.NewLabel("buffered"), (k.VectorCount()-2)/4
	k.CMPQ(reg.RAX, operand.U32(maxSets*k.stride()/4))
	k.JA(operand.LabelRef("columns"))
	for sets := 1; sets <= maxSets; sets++ {
		size, larger := sets*k.stride()/4, k.NewLabel("larger")
		if sets < maxSets {
			k.CMPQ(reg.RAX, operand.U32(size))
			k.JA(operand.LabelRef(larger))
		}
		k.Commentf("%d bytes, in rows.", size)
		k.rows(sets, rounds)
		k.advance(size)
		k.JMP(operand.LabelRef(buffered))
		if sets < maxSets {
			k.Label(larger)
		}
	}

	k.Label("columns")
	k.Commentf("%d bytes, in columns.", k.stride())
	x := k.startColumns(rounds)
	k.Label(columnsReady)
	k.TESTQ(position, position)
	k.JS(operand.LabelRef("partial"))
	k.LEAQ(operand.Mem{Base: position, Disp: k.stride()}, reg.RAX)
	k.CMPQ(reg.RAX, k.length("src"))
	k.JA(operand.LabelRef("partial"))
	direct(func() {
		k.pointAt(position)
		k.finishColumns(x, k.toText)
		k.advance(k.stride())
	})
	k.Label("partial")
	k.finishColumns(x, k.toBuffer)
	k.advance(k.stride())
	k.Label(buffered)
}

// repeat emits a double round that runs until no rounds are left.
func (k *kernel) repeat(label string, p program) {
	k.Label(label)
	p.emit()
	k.SUBQ(operand.U8(2), left)
	k.JG(operand.LabelRef(label))
}

// erase zeroes a part of the frame, which a goroutine dump could print.
func (k *kernel) erase(from operand.Mem, size int) {
	k.Zero(k.Reg(0))
	for i := 0; i < size; i += k.Bytes {
		k.Move(k.Reg(0), from.Offset(i))
	}
}

// ret returns, after erase.
func (k *kernel) ret() {
	if k.HasAVX512() {
		k.ClearHigh(17 + len(k.spare))
	}
	k.Ret()
}
