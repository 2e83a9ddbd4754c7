//go:build amd64 || 386

package ptrace

import (
	"bytes"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"golang.org/x/arch/x86/x86asm"
)

// A regSet has a bit for each general register, in the order of the encoding.
type regSet uint16

const (
	rax, rcx, rdx, rsp, rsi, rdi regSet = 1 << 0, 1 << 1, 1 << 2, 1 << 4, 1 << 6, 1 << 7

	allRegs = ^regSet(0)
)

// number returns the index of the general register that holds r, if one does.
func number(r x86asm.Reg) (int, bool) {
	switch {
	case r >= x86asm.AL && r <= x86asm.BL:
		return int(r - x86asm.AL), true
	case r >= x86asm.AH && r <= x86asm.R15B:
		return int(r - x86asm.AH), true
	case r >= x86asm.AX && r <= x86asm.R15:
		return int(r-x86asm.AX) % 16, true
	}
	return 0, false
}

func setOf(arg x86asm.Arg) regSet {
	r, _ := arg.(x86asm.Reg)
	if n, ok := number(r); ok {
		return 1 << n
	}
	return 0
}

// A flow says where control goes after an instruction.
type flow uint8

const (
	onward  flow = iota // to the next instruction
	jump                // to the target
	branch              // to the target or the next
	ret                 // to the address on the stack
	stepped             // unknown until the processor has stepped
)

// A selector is a register that picks which bytes an instruction accesses: a
// count, a bit offset, a mask or a vector of indexes.
type selector struct {
	reg  x86asm.Reg
	bits uint64 // those of each 64-bit word that count
}

// An instruction is what the tracer needs to know of one.
type instruction struct {
	pc, next, target uint64
	flow             flow
	memory           []x86asm.Mem // but for those at fixed addresses
	selectors        []selector
	reads            regSet // for its addresses and selectors
	writes           regSet // at least
}

// isVector reports whether the register is in the extended state.
func (s selector) isVector() bool { return setOf(s.reg) == 0 }

// decodeX86 is x86asm.Decode with the instructions that it lacks or misreads.
func decodeX86(code []byte) (x86asm.Inst, error) {
	for _, plain := range []string{
		"\xc5\xf8\x77", "\xc5\xfc\x77", "\xc4\xe1\x78\x77", "\xc4\xe1\x7c\x77", // VZEROUPPER, VZEROALL
		"\xf3\x0f\x1e\xfa", // ENDBR64
	} {
		if bytes.HasPrefix(code, []byte(plain)) {
			return x86asm.Inst{Op: x86asm.NOP, Len: len(plain)}, nil
		}
	}
	// ADCX and ADOX have the operands of CRC32.
	if len(code) > 2 && (code[0] == 0x66 || code[0] == 0xf3) {
		at := 1
		if code[at]&0xf0 == 0x40 && bits.UintSize == 64 { // REX
			at++
		}
		if bytes.HasPrefix(code[at:], []byte{0x0f, 0x38, 0xf6}) {
			code = slices.Clone(code)
			code[0], code[at+2] = 0xf2, 0xf1
		}
	}
	inst, err := x86asm.Decode(code, bits.UintSize)
	if err == nil && inst.Op == 0 {
		err = x86asm.ErrUnrecognized
	}
	return inst, err
}

// decode reads the instruction at the start of code, which is at pc.
func decode(code []byte, pc uint64) (instruction, error) {
	inst, err := decodeX86(code)
	if err != nil {
		return instruction{}, fmt.Errorf("cannot decode % x: %w", code, err)
	}
	in := instruction{pc: pc, next: pc + uint64(inst.Len), writes: written(inst)}
	in.findFlow(inst)
	in.findAccesses(inst, code)
	for _, m := range in.memory {
		in.reads |= setOf(m.Base) | setOf(m.Index)
	}
	for _, s := range in.selectors {
		in.reads |= setOf(s.reg)
	}
	return in, nil
}

// written returns the general registers that inst may change.
func written(inst x86asm.Inst) regSet {
	first := setOf(inst.Args[0])
	switch inst.Op {
	case x86asm.NOP, x86asm.CMP, x86asm.TEST, x86asm.BT:
		return 0
	case x86asm.XCHG, x86asm.XADD, x86asm.MULX:
		return first | setOf(inst.Args[1])
	case x86asm.IMUL, x86asm.MUL, x86asm.DIV, x86asm.IDIV:
		if inst.Args[1] == nil {
			return rax | rdx
		}
	case x86asm.CMPXCHG, x86asm.CMPXCHG8B, x86asm.CMPXCHG16B, x86asm.XLATB:
		return first | rax | rdx
	case x86asm.PUSH, x86asm.CALL:
		return rsp
	case x86asm.POP:
		return first | rsp
	case x86asm.LOOP, x86asm.LOOPE, x86asm.LOOPNE,
		x86asm.PCMPESTRI, x86asm.PCMPISTRI, x86asm.VPCMPESTRI, x86asm.VPCMPISTRI:
		return rcx
	case x86asm.RET, x86asm.ENTER, x86asm.INT:
		return allRegs
	}
	if isString(inst) {
		return rax | rcx | rsi | rdi
	}
	if inst.Args[0] == nil { // all its operands are implicit
		return allRegs
	}
	return first
}

// isString reports whether inst is MOVS, CMPS, STOS, LODS or SCAS.
func isString(inst x86asm.Inst) bool {
	op := inst.Opcode >> 24
	return op >= 0xa4 && op <= 0xa7 || op >= 0xaa && op <= 0xaf
}

func repeats(inst x86asm.Inst) bool {
	return isString(inst) && slices.ContainsFunc(inst.Prefix[:], func(p x86asm.Prefix) bool {
		return p&0xff == x86asm.PrefixREP || p&0xff == x86asm.PrefixREPN
	})
}

func (in *instruction) findFlow(inst x86asm.Inst) {
	if rel, ok := inst.Args[0].(x86asm.Rel); ok {
		in.flow, in.target = branch, in.next+uint64(rel)
		if inst.Op == x86asm.JMP || inst.Op == x86asm.CALL {
			in.flow = jump
		}
		return
	}
	switch inst.Op {
	case x86asm.RET:
		in.flow = ret
	case x86asm.JMP, x86asm.CALL, x86asm.LJMP, x86asm.LCALL, x86asm.LRET, x86asm.IRETD, x86asm.IRETQ,
		x86asm.SYSCALL, x86asm.SYSENTER, x86asm.INT, x86asm.UD1, x86asm.UD2, x86asm.HLT:
		in.flow = stepped
	case x86asm.CMPSB, x86asm.CMPSW, x86asm.CMPSD, x86asm.CMPSQ,
		x86asm.SCASB, x86asm.SCASW, x86asm.SCASD, x86asm.SCASQ:
		in.flow = stepped // the data ends a repeat, so each round is a step
	}
}

func (in *instruction) findAccesses(inst x86asm.Inst, code []byte) {
	const whole = ^uint64(0)
	through := func(r x86asm.Reg) { in.memory = append(in.memory, x86asm.Mem{Base: r}) }
	pick := func(arg x86asm.Arg, bits uint64) {
		if r, ok := arg.(x86asm.Reg); ok {
			in.selectors = append(in.selectors, selector{r, bits})
		}
	}
	switch inst.Op {
	case x86asm.LEA, x86asm.NOP:
		return
	case x86asm.PUSH, x86asm.POP, x86asm.CALL, x86asm.RET, x86asm.ENTER,
		x86asm.PUSHFQ, x86asm.POPFQ, x86asm.PUSHFD, x86asm.POPFD, x86asm.PUSHAD, x86asm.POPAD:
		through(x86asm.RSP)
	case x86asm.LEAVE:
		through(x86asm.RBP)
	case x86asm.MASKMOVDQU, x86asm.VMASKMOVDQU:
		through(x86asm.RDI)
		pick(inst.Args[1], 0x8080808080808080)
	}
	if repeats(inst) {
		pick(x86asm.RCX, whole)
	}
	for _, arg := range inst.Args {
		m, ok := arg.(x86asm.Mem)
		if !ok {
			continue
		}
		if m.Index >= x86asm.X0 && m.Index <= x86asm.Z31 { // a gather or scatter
			pick(m.Index, whole)
			m.Index = 0
			if code[0] != evex {
				pick(inst.Args[2], signs(inst.Op))
			}
		}
		if setOf(m.Base)|setOf(m.Index) != 0 {
			in.memory = append(in.memory, m)
		}
		if code[0] == evex && code[3]&7 != 0 {
			pick(x86asm.K0+x86asm.Reg(code[3]&7), whole)
		}
		switch inst.Op {
		case x86asm.VMASKMOVPS, x86asm.VMASKMOVPD, x86asm.VPMASKMOVD, x86asm.VPMASKMOVQ:
			pick(inst.Args[1], signs(inst.Op))
		case x86asm.BT, x86asm.BTC, x86asm.BTR, x86asm.BTS: // the offset may reach past the operand
			pick(inst.Args[1], ^uint64(inst.DataSize-1)&(whole>>(64-inst.DataSize)))
		case x86asm.XLATB:
			pick(x86asm.RAX, 0xff)
		}
	}
}

// evex is the first byte of an AVX-512 instruction. The low bits of its
// fourth name the mask register.
const evex = 0x62

// signs returns the bits that count in each word of the vector mask of op.
func signs(op x86asm.Op) uint64 {
	if name := op.String(); strings.HasSuffix(name, "Q") || strings.HasSuffix(name, "PD") {
		return 1 << 63
	}
	return 1<<63 | 1<<31
}
