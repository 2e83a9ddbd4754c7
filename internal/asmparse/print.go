package asmparse

import (
	"cmp"
	"fmt"
	"math/bits"
	"strconv"
	"strings"
)

// String returns the instruction in the assembler's syntax.
func (in *Instr) String() string {
	s := strings.Join(append([]string{in.Op}, in.Suffixes...), ".")
	if len(in.Args) > 0 {
		s += " " + join(in.Args)
	}
	return s
}

func join[T fmt.Stringer](list []T) string {
	parts := make([]string, len(list))
	for i, x := range list {
		parts[i] = x.String()
	}
	return strings.Join(parts, ", ")
}

func (s Symbol) String() string {
	if s.Static || s.ABI != "" {
		return s.Name + "<" + s.ABI + ">"
	}
	return s.Name
}

func (r Reg) String() string {
	s := r.Name
	if r.Arrangement != "" {
		s += "." + r.Arrangement
	}
	if r.HasElem {
		s += fmt.Sprintf("[%d]", r.Elem)
	}
	return s
}

func (m Mem) String() string {
	if m.Shift != "" {
		return fmt.Sprintf("%s%s%d(%s)", m.Index, m.Shift, m.Amount, m.Base)
	}
	s := m.Sym.String()
	switch {
	case s != "" && (m.Offset != 0 || m.Base != "SB"):
		s += fmt.Sprintf("%+d", m.Offset)
	case s == "" && (m.Offset != 0 || m.Base == ""):
		s = strconv.FormatInt(m.Offset, 10)
	}
	if m.Base != "" {
		s += "(" + m.Base + ")"
	}
	switch {
	case m.Index == "":
	case m.Extend != "":
		s += "(" + Extended{Reg{Name: m.Index}, m.Extend, bits.TrailingZeros(uint(m.Scale))}.String() + ")"
	default:
		s += fmt.Sprintf("(%s*%d)", m.Index, m.Scale)
	}
	return s
}

func (e Extended) String() string {
	s := e.Reg.String() + "." + e.Extend
	if e.Amount != 0 {
		s += fmt.Sprintf("<<%d", e.Amount)
	}
	return s
}

func (s Shifted) String() string {
	return s.Reg.String() + s.Op + cmp.Or(s.By, strconv.Itoa(s.Amount))
}

func (l RegList) String() string {
	if len(l.Regs) == 4 && strings.ContainsAny(l.Regs[0].Name, "XYZ") {
		return "[" + l.Regs[0].Name + "-" + l.Regs[3].Name + "]"
	}
	return "[" + join(l.Regs) + "]"
}

func (t Target) String() string {
	if t.Label != "" {
		return t.Label
	}
	return fmt.Sprintf("%d(PC)", t.Rel)
}

func (i Imm) String() string      { return "$" + strconv.FormatInt(i.Value, 10) }
func (f Float) String() string    { return "$" + strconv.FormatFloat(f.Value, 'e', -1, 64) }
func (s String) String() string   { return "$" + strconv.Quote(s.Value) }
func (a Addr) String() string     { return "$" + a.Mem.String() }
func (i Indirect) String() string { return "*" + i.Via.String() }
func (p RegPair) String() string  { return "(" + p.First.String() + ", " + p.Second.String() + ")" }
func (s Special) String() string  { return s.Name }
