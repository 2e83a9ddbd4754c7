package rsa

import (
	"io"

	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/rawrsa"
)

func init() { rawrsa.Library = rawLibrary{} }

type rawLibrary struct{}

//ct:public n, e
func (rawLibrary) RSAEP(out, in, n []byte, e int) error {
	pub, err := NewPublicKey(n, e)
	if err == nil {
		ct.WithDIT(func() { err = pub.encrypt(out, in) })
	}
	return err
}

//ct:public n, e
func (rawLibrary) LoadRawKey(n []byte, e int, d, p, q, qInv []byte, blinding io.Reader) (rawrsa.PrivateKey, error) {
	if len(p) == 0 || len(q) == 0 { // as for Go's keys of more primes, on which recovery would be wasted
		return nil, errWrongFactors
	}
	priv, err := NewPrivateKey(&Components{N: n, E: e, D: d, P: p, Q: q, Qinv: qInv})
	if err != nil {
		return nil, err
	}
	k, err := priv.acquire()
	if err != nil {
		return nil, err
	}
	defer priv.private.Release()
	k.blinding = blinding
	return rawKey{priv}, nil
}

type rawKey struct{ priv *PrivateKey }

func (k rawKey) RSADP(out, in []byte) (err error) {
	ct.Do[ct.Huge](func() { err = k.priv.decrypt(out, in) })
	return err
}

func (k rawKey) Wipe() { k.priv.Wipe() }
