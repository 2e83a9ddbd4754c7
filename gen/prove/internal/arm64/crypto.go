package arm64

import (
	"slices"
	"strings"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

var aesSteps = map[string]*term.Func{
	"AESE": term.SubShift, "AESD": term.InvSubShift, "AESMC": term.MixColumns, "AESIMC": term.InvMixColumns,
}

func (m model) aes() {
	a, f := arrangements["B16"], aesSteps[m.In.Op]
	m.Require(m.last() == 1 && f != nil)
	v := m.read(0, a)
	if !strings.HasSuffix(m.In.Op, "MC") {
		v = m.Zip(8, m.read(1, a), v, m.Binary(term.Xor))
	}
	m.SetVector(m.like(1, a), machine.Join(m.Call(f, m.Word(v))))
}

// shaForms has each instruction's operands: a is arranged in words, and w has no arrangement.
var shaForms = map[string]string{
	"SHA1C": "aww", "SHA1P": "aww", "SHA1M": "aww", "SHA1H": "ww", "SHA1SU0": "aaa", "SHA1SU1": "aa",
	"SHA256H": "aww", "SHA256H2": "aww", "SHA256SU0": "aa", "SHA256SU1": "aaa",
	"SHA512H": "aww", "SHA512H2": "aww", "SHA512SU0": "aa", "SHA512SU1": "aaa",
}

type words = []*term.Term

func (m model) sha() {
	op, a := m.In.Op, arrangements["S4"]
	if strings.HasPrefix(op, "SHA512") {
		a = arrangements["D2"]
	}
	m.Require(shaForms[op] != "")
	m.Operands(len(shaForms[op]))
	var operands [3]words // Arm's d, n and m
	var number int
	for i, form := range shaForms[op] {
		if form == 'a' {
			number = m.like(i, a)
		} else {
			number = m.whole(m.reg(i), "V")
		}
		operands[m.last()-i] = m.Lanes(m.Vector(number, 16), a.lane)
	}
	run := m.sha1
	if strings.HasPrefix(op, "SHA256") {
		run = m.sha256
	} else if a.lane == 8 {
		run = m.sha512
	}
	m.SetVector(number, machine.Join(run(operands[0], operands[1], operands[2])...))
}

func (m model) parity(x, y, z *term.Term) *term.Term {
	return m.Apply(term.Xor, m.Apply(term.Xor, x, y), z)
}

func (m model) choice(x, y, z *term.Term) *term.Term {
	return m.Apply(term.Xor, m.Apply(term.And, x, y), m.Apply(term.And, m.Not(x), z))
}

func (m model) majority(x, y, z *term.Term) *term.Term {
	return m.parity(m.Apply(term.And, x, y), m.Apply(term.And, x, z), m.Apply(term.And, y, z))
}

// bigSigma and sigma are FIPS 180-4's Σ and σ, with those counts.
func (m model) bigSigma(x *term.Term, i, j, k int) *term.Term {
	return m.parity(m.RotateRight(x, i), m.RotateRight(x, j), m.RotateRight(x, k))
}

func (m model) sigma(x *term.Term, i, j int, k uint64) *term.Term {
	return m.parity(m.RotateRight(x, i), m.RotateRight(x, j), m.Right(x, k))
}

func (m model) sha1(d, n, w words) words {
	f := m.parity
	switch m.In.Op {
	case "SHA1H":
		return words{m.RotateRight(n[0], -30)}
	case "SHA1SU0":
		for i, later := range slices.Concat(d[2:], n[:2]) {
			d[i] = m.parity(later, d[i], w[i])
		}
		return d
	case "SHA1SU1":
		for i := range 3 {
			d[i] = m.RotateRight(m.Apply(term.Xor, d[i], n[i+1]), -1)
		}
		d[3] = m.RotateRight(m.Apply(term.Xor, d[3], d[0]), -1)
		return d
	case "SHA1C":
		f = m.choice
	case "SHA1M":
		f = m.majority
	}
	e := n[0]
	for i := range 4 {
		t := m.sum(e, m.RotateRight(d[0], -5), f(d[1], d[2], d[3]), w[i])
		d, e = words{t, d[0], m.RotateRight(d[1], -30), d[2]}, d[3]
	}
	return d
}

func (m model) sha256(d, n, w words) words {
	x, y := d, n
	switch m.In.Op {
	case "SHA256SU0":
		for i, next := range slices.Concat(d[1:], n[:1]) {
			d[i] = m.sum(m.sigma(next, 7, 18, 3), d[i])
		}
		return d
	case "SHA256SU1":
		recent := slices.Clone(w[2:])
		for i, middle := range slices.Concat(n[1:], w[:1]) {
			recent = append(recent, m.sum(m.sigma(recent[i], 17, 19, 10), d[i], middle))
		}
		return recent[2:]
	case "SHA256H2":
		x, y = n, d
	}
	for i := range 4 {
		t := m.sum(y[3], m.bigSigma(y[0], 6, 11, 25), m.choice(y[0], y[1], y[2]), w[i])
		a := m.sum(t, m.bigSigma(x[0], 2, 13, 22), m.majority(x[0], x[1], x[2]))
		x, y = words{a, x[0], x[1], x[2]}, words{m.sum(t, x[3]), y[0], y[1], y[2]}
	}
	if m.In.Op == "SHA256H2" {
		return y
	}
	return x
}

func (m model) sha512(d, x, y words) words {
	switch m.In.Op {
	case "SHA512SU0":
		return words{m.sum(d[0], m.sigma(d[1], 1, 8, 7)), m.sum(d[1], m.sigma(x[0], 1, 8, 7))}
	case "SHA512SU1":
		return words{m.sum(d[0], m.sigma(x[0], 19, 61, 6), y[0]), m.sum(d[1], m.sigma(x[1], 19, 61, 6), y[1])}
	case "SHA512H":
		high := m.sum(m.choice(y[1], x[0], x[1]), m.bigSigma(y[1], 14, 18, 41), d[1])
		e := m.sum(high, y[0])
		return words{m.sum(m.choice(e, y[1], x[0]), m.bigSigma(e, 14, 18, 41), d[0]), high}
	}
	high := m.sum(m.majority(y[0], y[1], x[0]), m.bigSigma(y[0], 28, 34, 39), d[1])
	return words{m.sum(m.majority(high, y[0], y[1]), m.bigSigma(high, 28, 34, 39), d[0]), high}
}
