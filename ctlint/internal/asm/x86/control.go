package x86

import (
	"slices"
	"strings"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/asm/effect"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// conditions gives the flags that each condition reads, in all its spellings.
var conditions = func() map[string][]effect.Loc {
	m := map[string][]effect.Loc{}
	for names, flags := range map[string][]effect.Loc{
		"CS CC LO HS C NC B NB AE NAE":             {cf},
		"OS OC O NO":                               {of},
		"EQ NE E Z NZ MI PL S NS PS PC P NP PE PO": {zf},
		"HI LS A NA BE NBE":                        {cf, zf},
		"LT GE GT LE L NL G NG NGE NLE":            {of, zf},
	} {
		for name := range strings.FieldsSeq(names) {
			m[name] = flags
		}
	}
	return m
}()

// control lowers jumps, calls and returns. It reports false for anything else.
func (in *instr) control() bool {
	switch in.op {
	case "UD2", "UNDEF", "INT", "HLT":
		if in.op == "INT" && (len(in.args) != 1 || in.args[0] != asmparse.Operand(asmparse.Imm{Value: 3})) {
			return false // a system call
		}
		in.Stop()
		return true
	case "RET":
		if len(in.args) == 0 {
			in.Return()
			return true
		}
	}
	if len(in.args) != 1 {
		return false
	}
	target, local := in.args[0].(asmparse.Target)
	switch {
	case in.op == "JMP" && local:
		in.Jump(target)
	case in.op == "JMP", in.op == "RET", in.op == "CALL":
		in.transfer()
	case local:
		in.branch(target)
	default:
		return false
	}
	return true
}

// transfer lowers a jump or a call that leaves the function, or is computed.
func (in *instr) transfer() {
	m, ok := in.args[0].(asmparse.Mem)
	direct := ok && m.Base == "SB" && m.Offset == 0 && m.Index == ""
	switch {
	case direct && in.op == "CALL":
		in.Call(m.Sym)
	case direct:
		in.TailCall(m.Sym)
	default: // wherever it goes, the code there is not followed
		in.Unknown()
		if in.op != "CALL" {
			in.Return()
		}
	}
}

func (in *instr) branch(target asmparse.Target) {
	flags := conditions[strings.TrimPrefix(in.op, "J")]
	switch in.op {
	case "JCXZL":
		flags = []effect.Loc{in.low(cx, 4)}
	case "JCXZQ":
		flags = []effect.Loc{cx}
	case "LOOP", "LOOPEQ", "LOOPNE":
		in.Set(cx, in.Offset(cx, -1))
		if flags = []effect.Loc{cx}; in.op != "LOOP" {
			flags = append(flags, zf)
		}
	}
	if flags == nil {
		in.Unknown()
	}
	in.Branch(target, flags...)
}

// bounds lists the jumps that, after a comparison with a constant, put a ceiling
// on the register along one edge.
var bounds = []struct {
	names                      string
	orEqual, unsigned, ifTaken bool
}{
	{"JCS JLO JB JC JNAE", false, true, true},
	{"JCC JHS JAE JNC JNB", false, true, false},
	{"JLS JBE JNA", true, true, true},
	{"JHI JA JNBE", true, true, false},
	{"JLT JL JNGE", false, false, true},
	{"JGE JNL", false, false, false},
	{"JLE JNG", true, false, true},
	{"JGT JG JNLE", true, false, false},
}

// bound says what next, if it is a conditional jump, reveals of the register that cmp compared.
func bound(b *effect.Builder, cmp, next *asmparse.Instr) {
	if len(cmp.Args) != 2 || len(next.Args) != 1 {
		return
	}
	r := registerOf(cmp.Args[0])
	limit, isImm := cmp.Args[1].(asmparse.Imm)
	_, local := next.Args[0].(asmparse.Target)
	if r.class != general || !isImm || !local {
		return
	}
	for _, jump := range bounds {
		if slices.Contains(strings.Fields(jump.names), next.Op) {
			if !jump.orEqual {
				limit.Value--
			}
			b.AtMost(r.loc, limit.Value, jump.unsigned, jump.ifTaken)
		}
	}
}

// conditional lowers SETcc and CMOVcc. It reports false for anything else.
func (in *instr) conditional() bool {
	if cond, ok := strings.CutPrefix(in.op, "SET"); ok && conditions[cond] != nil && len(in.args) == 1 {
		in.write(in.dst(), in.Mix(conditions[cond]...), 1)
		return true
	}
	rest, ok := strings.CutPrefix(in.op, "CMOV")
	if !ok || rest == "" || len(in.args) != 2 {
		return false
	}
	size, flags := suffixSize(rest[0]), conditions[rest[1:]]
	if size == 0 || flags == nil {
		return false
	}
	in.write(in.dst(), in.Select(in.Mix(flags...), in.read(in.args[0], size), in.read(in.dst(), size)), size)
	return true
}

// stringOp lowers MOVSB and its like, going upwards: STD is not a known
// instruction. It reports false for anything else.
func (in *instr) stringOp(repeated bool) bool {
	if len(in.op) != len("MOVSB") || len(in.args) != 0 {
		return false
	}
	name, size := in.op[:4], suffixSize(in.op[4])
	fromSI := name == "MOVS" || name == "LODS" || name == "CMPS"
	compares := name == "CMPS" || name == "SCAS"
	if size == 0 || !fromSI && !compares && name != "STOS" {
		return false
	}
	offset, total := in.Const(0), in.Const(size)
	if repeated {
		in.Leak(finding.Condition, cx)
		total = in.Scale(cx, size)
		offset = in.Select(effect.None, offset, in.Offset(total, -size))
		if compares {
			total = in.Select(effect.None, offset, total)
		}
	}
	v := in.low(ax, size)
	if fromSI {
		v = in.Load(in.Add(si, offset), size)
		in.Set(si, in.Add(si, total))
	}
	switch at := in.Add(di, offset); {
	case name == "LODS":
		in.setLow(ax, v, size)
	case compares:
		v = in.Mix(v, in.Load(at, size))
		if in.traits = setsAll; repeated {
			in.Leak(finding.Comparison, v)
			in.traits = undefines
		}
		in.setFlags(v)
	default:
		in.Store(at, v, size)
	}
	if name != "LODS" {
		in.Set(di, in.Add(di, total))
	}
	if repeated {
		in.Set(cx, in.Flag(cx))
	}
	return true
}
