package keys

import (
	"crypto"
	stdecdh "crypto/ecdh"
	"errors"

	"github.com/ctcrypto/ctcrypto/curves/ecdh"
)

// KeyExchanger returns priv in the form that crypto/hpke and other users of
// crypto/ecdh accept. It computes with priv itself, so it fails once priv is
// wiped. A key on P-224 is an error, since crypto/ecdh lacks that curve.
//
// A NIST key from [ParsePrivateKey] is an ecdsa key: call its ECDH method first.
func KeyExchanger(priv *ecdh.PrivateKey) (stdecdh.KeyExchanger, error) {
	if err := usablePrivate(priv); err != nil {
		return nil, err
	}
	pub, err := ToStdPublicKey(priv.PublicKey())
	if err != nil {
		return nil, err
	}
	return &exchanger{key: priv, pub: pub.(*stdecdh.PublicKey)}, nil
}

type exchanger struct {
	key *ecdh.PrivateKey
	pub *stdecdh.PublicKey //ct:public
	noTextForm
}

func (e *exchanger) PublicKey() *stdecdh.PublicKey { return e.pub }

func (e *exchanger) Curve() stdecdh.Curve { return e.pub.Curve() }

//ct:public remote
func (e *exchanger) ECDH(remote *stdecdh.PublicKey) ([]byte, error) {
	peer, err := FromStdPublicKey(remote)
	if err != nil {
		return nil, err
	}
	return e.key.ECDH(peer.(*ecdh.PublicKey))
}

// Decapsulator returns an ML-KEM key in the form that crypto/hpke accepts: its
// Encapsulator method gives crypto/mlkem's type, which runs Go's code. It
// decapsulates with priv itself, so it fails once priv is wiped. ML-KEM-512 is an
// error, since crypto/mlkem lacks it.
func Decapsulator(priv PrivateKey) (crypto.Decapsulator, error) {
	if err := usablePrivate(priv); err != nil {
		return nil, err
	}
	key, ok := priv.(crypto.Decapsulator)
	if !ok {
		return nil, errors.New("keys: only an ML-KEM key can decapsulate; for an ecdh key, use KeyExchanger")
	}
	own := priv.Public() //ct:declassify the public key is published
	pub, err := ToStdPublicKey(own)
	if err != nil {
		return nil, err
	}
	return &decapsulator{key: key, pub: pub.(crypto.Encapsulator)}, nil
}

type decapsulator struct {
	key crypto.Decapsulator
	pub crypto.Encapsulator //ct:public
	noTextForm
}

func (d *decapsulator) Encapsulator() crypto.Encapsulator { return d.pub }

//ct:public ciphertext
func (d *decapsulator) Decapsulate(ciphertext []byte) ([]byte, error) {
	return d.key.Decapsulate(ciphertext)
}
