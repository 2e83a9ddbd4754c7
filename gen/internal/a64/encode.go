package a64

import (
	"fmt"
	"strings"

	"github.com/ctcrypto/ctcrypto/gen/internal/asmfile"
)

// An encoding is one form of an instruction that Go's assembler lacks, after
// "Data Processing -- Scalar Floating-Point and Advanced SIMD" in the Arm
// Architecture Reference Manual.
type encoding struct {
	mnemonic string
	form     form
	opcode   uint32 // with Q, the size and the registers zero
}

// A form is a kind of operand list. One that widens or narrows takes the upper
// half of its narrow vectors if the mnemonic ends in 2.
type form int

const (
	logical    form = iota // Vm.B16, Vn.B16, Vd.B16
	same                   // Vm.T, Vn.T, Vd.T
	long                   // Vm.narrow, Vn.narrow, Vd.wide
	longByLane             // Vm.S[i], Vn.narrow, Vd.D2
	narrow                 // Vn.wide, Vd.narrow
	shiftRight             // $n, Vn.T, Vd.T
)

var encodings = []encoding{
	{"VBIC", logical, 0x0e601c00},
	{"VMUL", same, 0x0e209c00},
	{"VMLS", same, 0x2e209400},
	{"VSQRDMULH", same, 0x2e20b400},
	{"VUSHL", same, 0x2e204400},
	{"VSMLAL", long, 0x0e208000},
	{"VUMULL", long, 0x2e20c000},
	{"VUMLAL", long, 0x2e208000},
	{"VUMULL", longByLane, 0x2f00a000},
	{"VUMLAL", longByLane, 0x2f002000},
	{"VXTN", narrow, 0x0e212800},
	{"VSSHR", shiftRight, 0x0f000400},
}

// encode returns the word for an instruction that the assembler lacks. It
// reports false for any other mnemonic.
func encode(mnemonic string, operands []Operand) (word uint32, ok bool) {
	base, upper := strings.CutSuffix(mnemonic, "2")
	for _, e := range encodings {
		if e.mnemonic == base {
			if fields, fits := e.form.fields(operands, upper); fits {
				return e.opcode | fields, true
			}
			ok = true
		}
	}
	if ok {
		panic(fmt.Sprintf("%s does not take %s", mnemonic, asmfile.Join(operands)))
	}
	return 0, false
}

// fields returns the bits that the operands decide, if they have this form.
func (f form) fields(operands []Operand, upper bool) (bits uint32, ok bool) {
	if f == narrow {
		operands = append([]Operand{nil}, operands...)
	}
	if len(operands) != 3 {
		return 0, false
	}
	n, nOK := operands[1].(Vector)
	d, dOK := operands[2].(Vector)
	m, mOK := operands[0].(Vector)
	lane, laneOK := operands[0].(Lane)
	shift, _ := operands[0].(Imm)

	alike := func(a, b Vector) bool { return a.size == b.size && a.lanes == b.lanes }
	halves := func(wide, half Vector) bool {
		return wide.full() && wide.size == half.size+1 && wide.size < 4 && half.full() == upper
	}
	pack := func(t Vector, more int) uint32 { // Q comes from t
		q := 0
		if t.full() {
			q = 1
		}
		return uint32(q<<30 | more | int(n.reg)<<5 | int(d.reg))
	}
	switch f {
	case logical, same:
		bits, ok = pack(d, d.size<<22|int(m.reg)<<16), mOK && !upper && alike(m, d) && alike(n, d) && d.lanes > 1 && (f == same || d.size == 0)
	case long:
		bits, ok = pack(n, n.size<<22|int(m.reg)<<16), mOK && alike(m, n) && halves(d, n)
	case longByLane:
		bits = pack(n, n.size<<22|lane.index&1<<21|int(lane.reg)<<16|lane.index>>1<<11)
		ok = laneOK && lane.size == 2 && n.size == 2 && uint(lane.index) < 4 && halves(d, n)
	case narrow:
		bits, ok = pack(d, d.size<<22), halves(n, d)
	case shiftRight:
		width := 8 << d.size
		bits, ok = pack(d, (2*width-int(shift))<<16), 1 <= shift && int(shift) <= width
		ok = ok && !upper && alike(n, d) && d.lanes > 1
	}
	return bits, ok && nOK && dOK
}
