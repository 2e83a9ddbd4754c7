package testvectors

import (
	"bytes"
	"cmp"
	"crypto"
	"fmt"
	"slices"

	"github.com/ctcrypto/ctcrypto/hash/sha256"
	"github.com/ctcrypto/ctcrypto/hash/sha3"
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/lattice/dsa"
	"github.com/ctcrypto/ctcrypto/lattice/mldsa"
)

func init() { register(mldsaSets) }

func mldsaSets() []set {
	kernels := []*backend.Primitive{backend.MLDSA, backend.SHAKEBatch}
	return []set{
		define("mldsa-keygen", mldsaKeygen{}, kernels...),
		define("mldsa-verify", mldsaVerify{}, kernels...),
		define("mldsa-seeded", mldsaSeeded{}, kernels...),
		define("mldsa-sign", mldsaSign{}, kernels...),
		define("mldsa-rejections", mldsaRejections{}, kernels...),
	}
}

// mldsaParams is a record's "params".
//
//ct:public
type mldsaParams struct {
	exported mldsa.Parameters
	internal *dsa.Parameters
}

//ct:public text
func (p *mldsaParams) UnmarshalText(text []byte) error {
	for _, *p = range []mldsaParams{{mldsa.MLDSA44(), dsa.MLDSA44}, {mldsa.MLDSA65(), dsa.MLDSA65}, {mldsa.MLDSA87(), dsa.MLDSA87}} {
		if p.internal.String() == string(text) {
			return nil
		}
	}
	return fmt.Errorf("%q is not ML-DSA-44, ML-DSA-65 or ML-DSA-87", text)
}

type mldsaKeygen struct {
	Params  mldsaParams `field:"params"`
	Seed    hexBytes    `field:"seed"`
	Public  hexBytes    `field:"public"`
	Private hexBytes    `field:"private"`
}

func (r *mldsaKeygen) check() error {
	key, err := mldsa.NewPrivateKey(r.Params.exported, r.Seed)
	if err != nil {
		return err
	}
	return cmp.Or(expect("the public key", key.PublicKey().Bytes(), r.Public),
		expect("the long private key", dsa.LongKey(r.Params.internal, (*[dsa.SeedSize]byte)(r.Seed)), r.Private))
}

// mldsaSigned is a signature and what it signs. Some records give μ alone.
//
//ct:public
type mldsaSigned struct {
	Params  mldsaParams `field:"params"`
	Context hexBytes    `field:"context,optional"`
	Msg     hexBytes    `field:"msg,optional"`
	Mu      hexBytes    `field:"mu"`
	Sig     hexBytes    `field:"sig"`
}

func (r *mldsaSigned) validate() error {
	if len(r.Mu) != dsa.MuSize {
		return fmt.Errorf("mu has %d bytes, want %d", len(r.Mu), dsa.MuSize)
	}
	return nil
}

func (r *mldsaSigned) options() *mldsa.Options { return &mldsa.Options{Context: string(r.Context)} }

// verify requires the verdict v, from μ and from the message.
func (r *mldsaSigned) verify(encoding []byte, v verdict) error {
	public := encoding //ct:declassify a public key
	inner, err := dsa.ParsePublicKey(r.Params.internal, public)
	if err := v.judge(err == nil && inner.Verify((*[dsa.MuSize]byte)(r.Mu), r.Sig) == nil); err != nil || r.Msg == nil {
		return err
	}
	key, err := mldsa.NewPublicKey(r.Params.exported, public)
	return v.judge(err == nil && mldsa.Verify(key, r.Msg, r.Sig, r.options()) == nil)
}

type mldsaVerify struct {
	verdict
	mldsaSigned
	Public hexBytes `field:"public"`
}

func (r *mldsaVerify) check() error { return r.verify(r.Public, r.verdict) }

type mldsaSeeded struct {
	mldsaSigned
	Seed   hexBytes `field:"seed"`
	Public hexBytes `field:"public"`
	Rand   hexBytes `field:"rand,optional"`
}

func (r *mldsaSeeded) check() error {
	key, err := mldsa.NewPrivateKey(r.Params.exported, r.Seed)
	if err != nil {
		return err
	}
	err = cmp.Or(expect("the public key", key.PublicKey().Bytes(), r.Public), r.sign(key, r.Mu, mldsa.MLDSAMu))
	if r.Msg != nil {
		err = cmp.Or(err, r.sign(key, r.Msg, r.options()))
	}
	return cmp.Or(err, r.verify(r.Public, verdict{}))
}

func (r *mldsaSeeded) sign(key *mldsa.PrivateKey, message []byte, opts crypto.SignerOpts) (err error) {
	var sig []byte
	if r.Rand == nil {
		sig, err = key.SignDeterministic(message, opts)
	} else {
		sig, err = key.Sign(bytes.NewReader(r.Rand), message, opts)
	}
	return cmp.Or(err, expect("the signature", sig, r.Sig))
}

type mldsaSign struct {
	mldsaSigned
	Private hexBytes `field:"private"`
	Rand    hexBytes `field:"rand,optional"`
}

func (r *mldsaSign) check() error {
	priv, pub, err := dsa.ParseLongKey(r.Params.internal, r.Private)
	if err != nil {
		return err
	}
	var rnd [dsa.RandomSize]byte
	if r.Rand != nil && len(r.Rand) != len(rnd) {
		return fmt.Errorf("rand has %d bytes, want %d", len(r.Rand), len(rnd))
	}
	copy(rnd[:], r.Rand)
	sig := make([]byte, r.Params.internal.SignatureSize())
	ct.Do[dsa.Stack](func() { err = priv.Sign(sig, pub, (*[dsa.MuSize]byte)(r.Mu), &rnd) })
	return cmp.Or(err, expect("the signature", sig, r.Sig), r.verify(pub.Encoding(), verdict{}))
}

// An mldsaRejections is a deterministic signature of M′, given by digests. The count of
// rejections is not checked by itself: any other gives another signature.
type mldsaRejections struct {
	Params     mldsaParams `field:"params"`
	Seed       hexBytes    `field:"seed"`
	KeyDigest  hexBytes    `field:"key_digest"`
	Msg        hexBytes    `field:"internal_msg"`
	SigDigest  hexBytes    `field:"sig_digest"`
	Rejections int         `field:"rejections,optional"`
}

func (r *mldsaRejections) check() error {
	key, err := mldsa.NewPrivateKey(r.Params.exported, r.Seed)
	if err != nil {
		return err
	}
	public := key.PublicKey().Bytes()
	mu := sha3.SumSHAKE256(slices.Concat(sha3.SumSHAKE256(public, 64), r.Msg), dsa.MuSize)
	sig, err := key.SignDeterministic(mu, mldsa.MLDSAMu)
	if err != nil {
		return err
	}
	keyDigest := sha256.Sum256(slices.Concat(public, dsa.LongKey(r.Params.internal, (*[dsa.SeedSize]byte)(r.Seed))))
	sigDigest := sha256.Sum256(sig)
	signed := mldsaSigned{Params: r.Params, Mu: mu, Sig: sig}
	return cmp.Or(expect("the keys' digest", keyDigest[:], r.KeyDigest), expect("the signature's digest", sigDigest[:], r.SigDigest),
		signed.verify(public, verdict{}))
}
