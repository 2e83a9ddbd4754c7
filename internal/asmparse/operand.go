package asmparse

import (
	"math"
	"strconv"
	"strings"
)

// operand reads one operand. In a jump, a bare name is a label.
func (p *parser) operand(jump bool) Operand {
	switch {
	case p.accept("$"):
		return p.constant()
	case p.accept("*"):
		if p.startsRegister(0) {
			return Indirect{p.register()}
		}
		return Indirect{p.dataMemory()}
	case p.arch.arm32 && p.accept("["):
		return p.registerSet()
	case p.accept("["):
		return p.list()
	case p.arch.arm32 && p.startsRegister(0):
		return p.shifter()
	case p.startsRegister(0):
		return p.modified()
	case p.arch.arm && p.tok.is("(") && p.startsRegister(1) && p.peek(2).is(","):
		p.advance()
		first := p.register()
		p.advance()
		pair := RegPair{first, p.register()}
		p.expect(")")
		return pair
	case p.tok.kind == tokName && (p.peek(1).endsLine() || p.peek(1).is(";") || p.peek(1).is(",")):
		name := p.advance()
		if jump {
			return Target{Label: name.text}
		}
		if !p.arch.arm {
			name.fail("%s is not a register or a macro", name.text)
		}
		return Special{name.text}
	}
	start := p.tok
	m := p.memory()
	if m.Base != "PC" {
		return m
	}
	if m.Index != "" || m.Offset < math.MinInt32/2 || m.Offset > math.MaxInt32/2 {
		start.fail("bad jump target %s", m)
	}
	return Target{Rel: int(m.Offset)}
}

// constant reads what follows a dollar sign.
func (p *parser) constant() Operand {
	if p.tok.kind == tokString {
		t := p.advance()
		s, err := strconv.Unquote(t.text)
		if err != nil {
			t.fail("bad string constant %s", t.token)
		}
		return String{s}
	}
	if p.startsFloat() {
		return Float{p.float()}
	}
	m := p.dataMemory()
	if m.Base == "" && m.Index == "" {
		return Imm{m.Offset}
	}
	return Addr{m}
}

// at returns the token n places after the current one.
func (p *parser) at(n int) item {
	if n == 0 {
		return p.tok
	}
	return p.peek(n)
}

// startsRegister reports whether a register starts n tokens ahead.
func (p *parser) startsRegister(n int) bool {
	t := p.at(n)
	if t.kind != tokName {
		return false
	}
	if p.arch.arm && (t.text == "R" || t.text == "F" || t.text == "V") {
		return p.peek(n+1).is("(") && p.peek(n+2).kind == tokInt
	}
	return p.arch.registers[t.text] != ""
}

// register reads a register's name, which on arm and arm64 may be written R(3).
func (p *parser) register() Reg {
	numbered := p.startsRegister(0) && p.arch.registers[p.tok.text] == ""
	t := p.name("a register")
	if numbered {
		t.text += strconv.FormatInt(p.factor(), 10)
	}
	name := p.arch.registers[t.text]
	if name == "" {
		t.fail("%s is not a register", t.text)
	}
	return Reg{Name: name}
}

// modified reads a register with any arrangement, extension or shift.
func (p *parser) modified() Operand {
	r := p.register()
	switch {
	case !p.arch.arm:
	case p.tok.kind == tokPunct && isShift(p.tok.text):
		op := p.advance().text
		return Shifted{Reg: r, Op: op, Amount: p.bounded("shift count", 0, 63)}
	case p.accept("."):
		t := p.name("an arrangement or an extension")
		if isExtension(t.text) {
			e := Extended{Reg: r, Extend: t.text}
			if p.accept("<<") {
				e.Amount = p.bounded("shift count", 0, 4)
			}
			return e
		}
		if lanes[t.text] == 0 || r.Name[0] != 'V' {
			t.fail("%s has no arrangement %s", r.Name, t.text)
		}
		r.Arrangement = t.text
		if p.accept("[") {
			r.HasElem, r.Elem = true, p.bounded("element", 0, lanes[t.text]-1)
			p.expect("]")
		}
	}
	return r
}

// list reads what follows an opening bracket.
func (p *parser) list() RegList {
	var l RegList
	start := p.tok
	if !p.arch.arm {
		first := p.register()
		p.expect("-")
		last := p.register()
		p.expect("]")
		n, err := strconv.Atoi(first.Name[1:])
		for i := 0; err == nil && i < 4; i++ {
			l.Regs = append(l.Regs, Reg{Name: first.Name[:1] + strconv.Itoa(n+i)})
		}
		if err != nil || l.Regs[3] != last || !strings.ContainsAny(last.Name, "XYZ") {
			start.fail("%s-%s is not a range of four registers", first, last)
		}
		return l
	}
	for more := true; more; more = p.accept(",") {
		r, ok := p.modified().(Reg)
		if !ok || r.Name[0] != 'V' || len(l.Regs) == 4 {
			start.fail("a list holds one to four vector registers")
		}
		l.Regs = append(l.Regs, r)
	}
	p.expect("]")
	return l
}

func (p *parser) dataMemory() Mem {
	start := p.tok
	m := p.memory()
	if m.Base == "PC" {
		start.fail("%s is not an address of data", m)
	}
	return m
}

// memory reads sym+offset(base)(index), of which any part may be missing.
func (p *parser) memory() Mem {
	var m Mem
	start := p.tok
	if p.tok.kind == tokName {
		m.Sym = p.symbol()
		if p.tok.is("+") || p.tok.is("-") {
			m.Offset = p.expr()
		}
	} else if !p.tok.is("(") || !p.startsRegister(1) && !isPseudo(p.peek(1).text) {
		m.Offset = p.expr()
	}
	if p.accept("(") {
		switch {
		case isPseudo(p.tok.text):
			m.Base = p.advance().text
		case !p.arch.arm && p.peek(1).is("*"):
			p.index(&m)
		default:
			m.Base = p.register().Name
		}
		p.expect(")")
		if m.Index == "" && !p.arch.arm32 && p.accept("(") {
			p.index(&m)
			p.expect(")")
		}
	}
	if m.Sym.Name != "" && m.Base != "SB" && m.Base != "FP" && m.Base != "SP" {
		start.fail("%s is not defined as a constant", m.Sym.Name)
	}
	return m
}

func (p *parser) symbol() Symbol {
	s := Symbol{Name: p.advance().text}
	if p.accept("<") {
		if p.tok.text == "ABI0" || p.tok.text == "ABIInternal" {
			s.ABI = p.advance().text
		}
		s.Static = s.ABI == ""
		p.expect(">")
	}
	return s
}

func (p *parser) index(m *Mem) {
	start := p.tok
	m.Scale = 1
	ok := true
	switch x := p.modified().(type) {
	case Reg:
		m.Index, ok = x.Name, x.Arrangement == ""
		if p.accept("*") {
			m.Scale = p.bounded("scale", 1, 16)
		}
	case Shifted:
		m.Index, m.Scale, ok = x.Reg.Name, 1<<x.Amount, x.Op == "<<" && x.Amount <= 4
	case Extended:
		m.Index, m.Scale, m.Extend = x.Reg.Name, 1<<x.Amount, x.Extend
	}
	if !ok || m.Scale&(m.Scale-1) != 0 || !p.arch.arm && m.Scale > 8 {
		start.fail("bad index or scale")
	}
}
