package arm

import (
	"github.com/ctcrypto/ctcrypto/ctlint/internal/asm/effect"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// Instructions on the general registers. The second line of names, where there is
// one, has those of Arm's that come only from decoding a word.
func init() {
	define("ADD SUB RSB ADC SBC RSC", 2, 3, func(in *instr) { in.write(in.arithmetic()) })
	define("AND BIC EOR ORR", 2, 3, func(in *instr) { in.write(in.logical()) })
	define("CMP CMN", 2, 2, func(in *instr) { in.S = true; in.arithmetic() })
	define("TST TEQ", 2, 2, func(in *instr) { in.S = true; in.logical() })
	define("MVN", 2, 2, func(in *instr) {
		x := in.Sub(in.Const(-1), in.value(in.args[0]))
		in.logicalFlags(x)
		in.write(x)
	})
	define(`SLL SRL SRA
		ROR`, 2, 3, shift)

	define(`MUL MULU MMUL MULWT MULWB MULBB
		SMMUL SMULBB SMULBT SMULTB SMULTT SMULWB SMULWT PKHBT PKHTB USAD8
		QADD8 QADD16 QSUB8 QSUB16 QASX QSAX UQADD8 UQADD16 UQSUB8 UQSUB16 UQASX UQSAX
		SHADD8 SHADD16 SHSUB8 SHSUB16 SHASX SHSAX UHADD8 UHADD16 UHSUB8 UHSUB16 UHASX UHSAX`, 2, 3, computes(2))
	define(`MULA MULS MMULA MMULS
		MLA MLS SMMLA SMMLS USADA8`, 4, 4, computes(3))
	define(`CLZ REV REV16 REVSH RBIT
		SXTB16 UXTB16`, 2, 2, computes(1))
	define(`BFX BFXU
		SBFX UBFX`, 3, 4, computes(3))
	define(`BFC BFI
		MOVT`, 2, 4, func(in *instr) { in.write(in.Mix(in.values(in.args)...)) })
	define(`XTAB XTAH XTABU XTAHU
		SXTAB SXTAH UXTAB UXTAH SXTAB16 UXTAB16`, 2, 3, computes(2))

	define(`MULL MULLU
		SMULL UMULL`, 3, 3, long(false))
	define(`MULAL MULALU
		SMLAL UMLAL SMLALBB SMLALBT SMLALTB SMLALTT SMLALD SMLSLD`, 3, 3, long(true))

	// These may write the flag Q, or the flags GE, which SEL reads.
	define(`MULAWT MULAWB MULABB
		SMLABB SMLABT SMLATB SMLATT SMLAWB SMLAWT SMLAD SMLSD SMUAD SMUSD QADD QSUB QDADD QDSUB SSAT USAT SSAT16 USAT16
		SADD8 SADD16 SSUB8 SSUB16 SASX SSAX UADD8 UADD16 USUB8 USUB16 UASX USAX`, 3, 4, func(in *instr) {
		x := in.Mix(in.values(in.args[:len(in.args)-1])...)
		in.set(sticky, in.Flag(in.Mix(sticky, x)))
		in.write(x)
	})
	define("SEL", 3, 3, func(in *instr) { in.write(in.Mix(in.value(in.args[0]), in.value(in.args[1]), sticky)) })

	define(`DIV DIVU MOD MODU DIVHW DIVUHW
		SDIV UDIV`, 2, 3, func(in *instr) {
		in.visible()
		in.Leak(finding.Division, in.values(in.args[:2])...)
		computes(2)(in)
		in.newFlags = true // it may be a call
	})
}

// computes describes an instruction whose last operand becomes a function of its
// first n. If it is given only n, the destination is the last of them.
func computes(n int) func(*instr) {
	return func(in *instr) {
		x := in.Mix(in.values(in.args[:n])...)
		if in.S {
			in.set(nz, in.Flag(x))
		}
		in.write(x)
	}
}

// long describes a multiplication into a pair of registers.
func long(accumulates bool) func(*instr) {
	return func(in *instr) {
		pair, ok := in.last().(asmparse.RegPair)
		if !ok {
			in.Unknown()
			return
		}
		x := in.Mix(in.values(in.args[:2])...)
		if accumulates {
			x = in.Mix(x, in.value(pair.First), in.value(pair.Second))
		}
		if in.S {
			in.set(nz, in.Flag(x))
		}
		in.put(register(pair.First.Name), x)
		in.put(register(pair.Second.Name), x)
	}
}

func (in *instr) sameInputs() bool {
	return registerOf(in.args[0]) != effect.None && registerOf(in.args[0]) == registerOf(in.args[1])
}

// arithmetic computes a sum or a difference, and sets the flags if it should. The
// assembler writes the right-hand side first.
func (in *instr) arithmetic() (v effect.Loc) {
	x, y := in.value(in.args[1]), in.value(in.args[0])
	switch in.op {
	case "ADD", "CMN":
		v = in.Add(x, y)
	case "SUB", "CMP":
		v = in.Sub(x, y)
	case "RSB":
		v = in.Sub(y, x)
	default:
		v = in.Mix(x, y, carry)
	}
	if in.sameInputs() {
		switch in.op {
		case "SUB", "CMP", "RSB":
			v = in.Const(0)
		case "SBC", "RSC":
			v = in.Mix(carry)
		}
	}
	if in.S {
		if in.setStatus(v); in.Cond == "" {
			in.result = v
		}
	}
	return v
}

// logical computes a bitwise operation, and sets the flags if it should.
func (in *instr) logical() (v effect.Loc) {
	x, y := in.value(in.args[1]), in.value(in.args[0])
	imm, isImm := in.args[0].(asmparse.Imm)
	switch {
	case in.sameInputs() && (in.op == "EOR" || in.op == "TEQ" || in.op == "BIC"):
		v = in.Const(0)
	case isImm && in.op == "AND":
		v = in.And(x, imm.Value)
	case isImm && in.op == "BIC":
		v = in.And(x, ^imm.Value)
	default:
		v = in.Mix(x, y)
	}
	in.logicalFlags(v)
	return v
}

// logicalFlags sets N and Z from v, and C from the bit that the first operand
// shifts out, if any. V stays as it was.
func (in *instr) logicalFlags(v effect.Loc) {
	if !in.S {
		return
	}
	if s, ok := in.args[0].(asmparse.Shifted); ok && s.By != "" { // the count may be 0
		in.set(carry, in.Flag(in.Mix(carry, in.shifted(s))))
	} else if ok && (s.Op != "<<" || s.Amount != 0) {
		in.set(carry, in.Flag(in.value(s.Reg)))
	}
	in.set(nz, in.Flag(v))
}

// shift describes SLL and its like as the move of a shifted register that each is.
func shift(in *instr) {
	x, isReg := in.args[1].(asmparse.Reg)
	s := asmparse.Shifted{Reg: x, Op: map[string]string{"SLL": "<<", "SRL": ">>", "SRA": "->", "ROR": "@>"}[in.op]}
	switch count := in.args[0].(type) {
	case asmparse.Imm:
		if s.Amount = int(count.Value & 31); count.Value == 0 {
			s.Op = "<<"
		}
	case asmparse.Reg:
		s.By = count.Name
	default:
		isReg = false
	}
	if !isReg {
		in.Unknown()
		return
	}
	in.op, in.args = "MOVW", []asmparse.Operand{s, in.last()}
	in.describe()
}
