package ed25519

import "github.com/ctcrypto/ctcrypto/curves/internal/curve25519"

// A table is a *curve25519.Table. Behind an interface, its code is linked only
// into programs that call Precompute.
type table interface {
	//ct:public s, r, k, return
	VarTimeVerify(s, r, k [32]byte) bool
}

// Precompute returns an equal key that verifies two to three times as fast, with
// exactly the same verdicts. It is for a key that checks many signatures: the new
// key holds a table of 132 KB, and making it pays after about 60 verifications.
//
// It does not change pub. A key that has its table already is returned as it is,
// and a nil or zero key gives nil.
func (pub *PublicKey) Precompute() *PublicKey {
	if !pub.valid() {
		return nil
	}
	if pub.table != nil {
		return pub
	}
	precomputed := *pub
	precomputed.table = new(table(curve25519.VarTimeNewTable(&pub.point)))
	return &precomputed
}
