package asmparse

import (
	"slices"
	"strconv"
)

// Modifiers are what the suffixes of an instruction mean on arm.
type Modifiers struct {
	Cond string // "EQ" to "LE", with CS for HS and CC for LO; "" for always
	S    bool   // sets the flags
	P    bool   // post-indexes; in MOVM, steps before each access
	W    bool   // writes the address back
	U    bool   // subtracts the index; in MOVM, steps upwards
	F    bool   // a move to a status register writes only the flags
}

// modifierBits spells each suffix that is no condition as the bits that it sets.
var modifierBits = map[string]string{
	"S": "S", "P": "P", "W": "W", "U": "U", "F": "F", "PW": "PW", "WP": "PW",
	"IA": "U", "IB": "PU", "DA": "", "DB": "P", "IAW": "UW", "IBW": "PUW", "DAW": "W", "DBW": "PW",
}

// Modifiers reads the suffixes of an instruction for arm. It reports false if
// the assembler does not know one. The condition of BEQ is not a suffix.
func (in *Instr) Modifiers() (m Modifiers, ok bool) {
	fields := map[rune]*bool{'S': &m.S, 'P': &m.P, 'W': &m.W, 'U': &m.U, 'F': &m.F}
	for _, suffix := range in.Suffixes {
		switch suffix {
		case "EQ", "NE", "CS", "CC", "MI", "PL", "VS", "VC", "HI", "LS", "GE", "LT", "GT", "LE":
			m.Cond = suffix
		case "HS":
			m.Cond = "CS"
		case "LO":
			m.Cond = "CC"
		case "AL":
			m.Cond = ""
		default:
			bits, known := modifierBits[suffix]
			if !known {
				return Modifiers{}, false
			}
			for _, bit := range bits {
				*fields[bit] = true
			}
		}
	}
	return m, true
}

// shifter reads what starts with a register on arm: R1, R1<<2, R1<<R2, or the
// memory at R1<<2(R3).
func (p *parser) shifter() Operand {
	r := p.register()
	if p.tok.kind != tokPunct || !isShift(p.tok.text) {
		return r
	}
	s := Shifted{Reg: r, Op: p.advance().text}
	if p.startsRegister(0) {
		s.By = p.register().Name
		return s
	}
	if s.Amount = p.bounded("shift count", 0, 31); s.Amount == 0 {
		s.Op = "<<"
	}
	if !p.accept("(") {
		return s
	}
	m := Mem{Base: p.register().Name, Index: r.Name, Scale: 1, Shift: s.Op, Amount: s.Amount}
	p.expect(")")
	return m
}

// registerSet reads what follows an opening bracket on arm.
func (p *parser) registerSet() RegList {
	var numbers []int
	for more := true; more; more = p.accept(",") {
		start := p.tok
		first := p.registerNumber()
		last := first
		if p.accept("-") {
			last = p.registerNumber()
		}
		for n := min(first, last); n <= max(first, last); n++ {
			if slices.Contains(numbers, n) {
				start.fail("R%d is in the list twice", n)
			}
			numbers = append(numbers, n)
		}
	}
	p.expect("]")
	slices.Sort(numbers)
	var l RegList
	for _, n := range numbers {
		l.Regs = append(l.Regs, Reg{Name: "R" + strconv.Itoa(n)})
	}
	return l
}

func (p *parser) registerNumber() int {
	start := p.tok
	name := p.register().Name
	n, err := strconv.Atoi(name[1:])
	if err != nil || name[0] != 'R' {
		start.fail("%s is not a general register", name)
	}
	return n
}
