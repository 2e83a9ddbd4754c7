// Package sharing tests which secrets reach other functions through a field.
package sharing

var table [256]byte

type Residue struct{ limbs [2]byte }

func (r Residue) Plus(s Residue) Residue { return Residue{[2]byte{r.limbs[0] + s.limbs[0]}} }
func (r Residue) Weight() byte           { return table[r.limbs[0]] }

//ct:secret k
func Twice(k byte) Residue {
	r := Residue{[2]byte{k}}
	return r.Plus(r)
}

// A field of an arithmetic type is shared like any other.
type Signer struct{ nonce, order Residue }

func NewSigner() *Signer { return &Signer{nonce: Twice(1)} }

func (s *Signer) Sign() {
	s.order.Weight()
	_ = table[s.nonce.limbs[1]] // want `\[index\]`
}

// Copying is not arithmetic.
type Pad struct{ b byte }

//ct:secret b
func NewPad(b byte) *Pad       { return &Pad{b} }
func (p *Pad) Set(q *Pad) *Pad { p.b = q.b; return p }
func (p *Pad) Look() byte      { return table[p.b] } // want `\[index\]`
