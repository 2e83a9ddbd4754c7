package testvectors

import (
	"cmp"
	"crypto"

	"github.com/ctcrypto/ctcrypto/curves/ed25519"
	"github.com/ctcrypto/ctcrypto/hash/sha512"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

func init() { register(ed25519Sets) }

func ed25519Sets() []set {
	primitives := []*backend.Primitive{backend.Field, backend.Curve25519, backend.TableScan, backend.SHA512}
	return []set{
		define("ed25519", ed25519Record{}, primitives...),
		define("ed25519ctx", ed25519Record{}, primitives...),
		define("ed25519ph", ed25519Record{prehash: crypto.SHA512}, primitives...),
	}
}

// An ed25519Record is verified, and also signed if it has a seed.
type ed25519Record struct {
	verdict
	prehash crypto.Hash
	Seed    hexBytes `field:"seed,optional"`
	Public  hexBytes `field:"public"`
	Context hexBytes `field:"context,optional"`
	Msg     hexBytes `field:"msg"`
	Sig     hexBytes `field:"sig"`

	precomputed *ed25519.PublicKey // made once, for all code paths
}

func (r *ed25519Record) check() error {
	opts, msg := &ed25519.Options{Hash: r.prehash, Context: string(r.Context)}, []byte(r.Msg)
	if r.prehash != 0 {
		digest := sha512.Sum512(msg)
		msg = digest[:]
	}
	if r.valid() && r.Seed != nil {
		key, err := ed25519.NewPrivateKey(r.Seed)
		if err != nil {
			return err
		}
		sig, err := key.Sign(nil, msg, opts)
		if err := cmp.Or(err, expect("the public key", key.PublicKey().Bytes(), r.Public), expect("the signature", sig, r.Sig)); err != nil {
			return err
		}
	}
	public, err := ed25519.NewPublicKey(r.Public)
	if err != nil {
		return r.judge(false)
	}
	verify := func(key *ed25519.PublicKey) error {
		return r.judge(ed25519.VerifyWithOptions(key, msg, r.Sig, opts) == nil)
	}
	r.precomputed = cmp.Or(r.precomputed, public).Precompute()
	return cmp.Or(verify(public), verify(r.precomputed))
}
