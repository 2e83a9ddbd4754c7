//go:build !amd64 || purego

package bignum

type vectorModulus struct{}

func (m *Modulus) prepareVector() { m.vector = vectorModulus{} }

func exp2(zp, xp, ep Nat, p *Modulus, zq, xq, eq Nat, q *Modulus) {
	exp2Generic(zp, xp, ep, p, zq, xq, eq, q)
}

func expPublic(z, x Nat, e uint, m *Modulus) { expPublicGeneric(z, x, e, m) }
