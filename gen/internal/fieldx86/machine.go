package fieldx86

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/output"
	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

// machine is amd64's fuse.Machine.
type machine struct{ *x86.File }

func (m machine) Kernel(name, signature string) {
	m.Func(name, backend.Field.Needs(backend.ADX), signature)
}

func (m machine) Comment(text string) { m.File.Comment(text) }

func (m machine) Pointee(param string) Operand {
	p, err := m.Param(param).Resolve()
	output.Check(err)
	return Operand{slot: p.Addr, indirect: true}
}

func (m machine) Temporary(limbs int) Operand { return Operand{slot: m.AllocLocal(8 * limbs)} }

func (m machine) Constant(name string, words []uint64) Operand {
	return Operand{slot: m.Const(name, x86.Words(words...))}
}

func (m machine) Copy(limbs int, out, a Operand) {
	from, to := a.Address(m.File, reg.RSI), out.Address(m.File, reg.RDI)
	for i := range limbs {
		m.MOVQ(from.Offset(8*i), reg.RAX)
		m.MOVQ(reg.RAX, to.Offset(8*i))
	}
}

func (m machine) Choose(limbs int, bit string, a, b Operand, outputs ...Operand) {
	p, err := m.Param(bit).Resolve()
	output.Check(err)
	x, y := a.Address(m.File, reg.RSI), b.Address(m.File, reg.RDI)
	var to []operand.Mem
	for i, out := range outputs {
		to = append(to, out.Address(m.File, []reg.Register{reg.R8, reg.R9}[i]))
	}
	m.MOVQ(p.Addr, reg.RAX)
	m.NEGQ(reg.RAX) // CF is the bit
	for i := range limbs {
		m.MOVQ(x.Offset(8*i), reg.RAX)
		m.MOVQ(y.Offset(8*i), reg.RBX)
		if len(to) == 2 {
			m.MOVQ(reg.RAX, reg.RCX)
			m.CMOVQCS(reg.RBX, reg.RCX)
			m.MOVQ(reg.RCX, to[1].Offset(8*i))
		}
		m.CMOVQCS(reg.RAX, reg.RBX)
		m.MOVQ(reg.RBX, to[0].Offset(8*i))
	}
}

// pointers are a subroutine's parameters: the output, then the inputs.
var pointers = []reg.GPPhysical{reg.RDI, reg.RSI, reg.RCX}

func (m machine) Invoke(name string, operands ...Operand) {
	for i, o := range operands {
		if address := o.Address(m.File, pointers[i]); !o.indirect || address.Disp != 0 {
			m.LEAQ(address, pointers[i])
		}
	}
	m.CALL(operand.LabelRef("·" + name + "<>(SB)"))
}

func (m machine) Define(name string, operands int) []Operand {
	m.Kernel(name+"<>", "func()")
	var o []Operand
	for i, r := range pointers[:operands] {
		o = append(o, Operand{slot: m.AllocLocal(8), indirect: true})
		m.MOVQ(r, o[i].slot)
	}
	return o
}

// MostInlined keeps a kernel, at about four instructions a product, within a
// cache of 4,096 decoded instructions.
func (machine) MostInlined() int { return 600 }
