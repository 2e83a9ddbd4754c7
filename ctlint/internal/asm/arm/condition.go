package arm

import (
	"slices"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/asm/effect"
)

// The cases in which each flag is set.
const (
	negative   effect.Cases = 0xff00
	zero       effect.Cases = 0xf0f0
	carried    effect.Cases = 0xcccc
	overflowed effect.Cases = 0xaaaa
)

// A condition holds in its cases, and its opposite in the others.
type condition struct {
	name, opposite string
	cases          effect.Cases
	flags          []effect.Loc
}

// conditions is in the order of the encodings.
var conditions = []condition{
	{"EQ", "NE", zero, []effect.Loc{nz}},
	{"CS", "CC", carried, []effect.Loc{carry}},
	{"MI", "PL", negative, []effect.Loc{nz}},
	{"VS", "VC", overflowed, []effect.Loc{overflow}},
	{"HI", "LS", carried &^ zero, []effect.Loc{nz, carry}},
	{"GE", "LT", ^(negative ^ overflowed), []effect.Loc{nz, overflow}},
	{"GT", "LE", ^(negative ^ overflowed) &^ zero, []effect.Loc{nz, overflow}},
}

// conditionOf returns the name of the condition in an encoding, or "".
func conditionOf(w uint32) string {
	if i := int(w >> 29); i < len(conditions) {
		return []string{conditions[i].name, conditions[i].opposite}[w>>28&1]
	}
	return ""
}

// tested returns the cases in which the named condition holds, and the flags that it reads.
func tested(name string) (effect.Cases, []effect.Loc) {
	i := slices.IndexFunc(conditions, func(c condition) bool { return c.name == name || c.opposite == name })
	switch {
	case i < 0:
		return 0, nil
	case conditions[i].name == name:
		return conditions[i].cases, conditions[i].flags
	}
	return ^conditions[i].cases, conditions[i].flags
}

// split has the analysis follow apart the cases in which the instruction runs. It
// comes before any other step.
func (in *instr) split() {
	if cases, _ := tested(in.Cond); cases != 0 {
		in.Split(cases)
	}
}

// visible says that an observer can tell whether the instruction runs. It comes
// before any step that computes.
func (in *instr) visible() {
	if cases, flags := tested(in.Cond); cases != 0 {
		in.SkipUnless(cases, flags...)
		in.Cond = ""
	}
}

// set writes a register or a flag, if the condition holds.
func (in *instr) set(dst, x effect.Loc) {
	if cases, flags := tested(in.Cond); cases != 0 {
		if in.guard == effect.None {
			in.guard = in.Mix(flags...)
		}
		x = in.Choose(cases, in.guard, x, dst)
	}
	in.Set(dst, x)
	in.newFlags = in.newFlags || nz <= dst && dst <= overflow
}
