package keys

import (
	stdecdh "crypto/ecdh"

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
