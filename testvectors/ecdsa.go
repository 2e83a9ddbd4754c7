package testvectors

import (
	"cmp"
	"encoding/asn1"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/ctcrypto/ctcrypto/curves/ecdsa"
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/fixednonce"
)

func init() { register(ecdsaSets) }

// Only RFC 6979 hashes inside package ecdsa, so the other sets are not repeated
// on each kernel of the hashes.
func ecdsaSets() []set {
	points := []*backend.Primitive{backend.NISTCurves, backend.TableScan, backend.Field}
	return []set{
		define("ecdsa-keypair", ecdsaKeyRecord{}, points...),
		define("ecdsa-pkv", ecdsaPublicRecord{}, points...),
		define("ecdsa-sign", ecdsaSignRecord{}, points...),
		define("ecdsa-rfc6979", ecdsaRFC6979Record{}, slices.Concat(points, hashPrimitives)...),
		define("ecdsa-verify", ecdsaVerifyRecord{}, points...),
	}
}

func findECDSACurve(name string) (*ecdsa.Curve, error) {
	for _, c := range []*ecdsa.Curve{ecdsa.P224(), ecdsa.P256(), ecdsa.P384(), ecdsa.P521()} {
		if c.String() == name {
			return c, nil
		}
	}
	return nil, skip(fmt.Sprintf("no curve here is named %.40q", name))
}

func ecdsaPrivateKey(curve string, d []byte) (*ecdsa.PrivateKey, error) {
	c, err := findECDSACurve(curve)
	if err != nil {
		return nil, err
	}
	return ecdsa.ParseRawPrivateKey(c, d)
}

// An ecdsaPoint is a public key, valid or not.
type ecdsaPoint struct {
	Curve string   `field:"curve"`
	X     hexBytes `field:"x"`
	Y     hexBytes `field:"y"`
}

func (p *ecdsaPoint) encoded() []byte {
	return slices.Concat([]byte{4}, p.X, p.Y) //ct:declassify a public key
}

type ecdsaKeyRecord struct {
	ecdsaPoint
	D hexBytes `field:"d"`
}

func (r *ecdsaKeyRecord) check() error {
	_, err := r.key()
	return err
}

// key returns the private key, once it has given the record's public key.
func (r *ecdsaKeyRecord) key() (*ecdsa.PrivateKey, error) {
	priv, err := ecdsaPrivateKey(r.Curve, r.D)
	if err != nil {
		return nil, err
	}
	public, err := priv.PublicKey().Bytes()
	return priv, cmp.Or(err, expect("the public key", public, r.encoded()))
}

type ecdsaPublicRecord struct {
	ecdsaPoint
	verdict
}

func (r *ecdsaPublicRecord) check() error {
	c, err := findECDSACurve(r.Curve)
	if err != nil {
		return err
	}
	pub, err := ecdsa.ParseUncompressedPublicKey(c, r.encoded())
	if err != nil || !r.valid() {
		return r.judge(err == nil)
	}
	compressed, err := pub.BytesCompressed()
	if err != nil {
		return err
	}
	if pub, err = ecdsa.ParseCompressedPublicKey(c, compressed); err != nil {
		return err
	}
	restored, err := pub.Bytes()
	return cmp.Or(err, expect("the key, compressed and restored,", restored, r.encoded()))
}

// An ecdsaSigned is a signature and what it signs: a message, or a bare digest.
type ecdsaSigned struct {
	Hash   string   `field:"hash,optional"`
	Msg    hexBytes `field:"msg,optional"`
	Digest hexBytes `field:"digest,optional"`
	R      hexBytes `field:"r"`
	S      hexBytes `field:"s"`
}

func (m *ecdsaSigned) validate() error {
	if (m.Msg == nil) == (m.Digest == nil) || (m.Msg == nil) != (m.Hash == "") {
		return errors.New(`want either the fields "hash" and "msg", or "digest"`)
	}
	return nil
}

func (m *ecdsaSigned) digest() ([]byte, error) {
	if m.Digest != nil {
		return m.Digest, nil //ct:declassify the digest that a record signs
	}
	h, err := findHash(m.Hash)
	if err != nil {
		return nil, err
	}
	return h.sum(m.Msg), nil //ct:declassify the digest of a record's message
}

// encodings returns the signature in both forms.
func (m *ecdsaSigned) encodings() (der, fixed []byte, err error) {
	r, s := m.R, m.S //ct:declassify a published signature
	der, err = asn1.Marshal([]*big.Int{new(big.Int).SetBytes(r), new(big.Int).SetBytes(s)})
	return der, slices.Concat(r, s), err
}

// checkSigning signs in both forms with the nonce k, and verifies.
func (m *ecdsaSigned) checkSigning(priv *ecdsa.PrivateKey, k []byte) error {
	digest, errDigest := m.digest()
	wantDER, wantFixed, errWant := m.encodings()
	der, errDER := ecdsa.SignASN1(fixednonce.Nonce(k), priv, digest)
	fixed, errFixed := ecdsa.SignP1363(fixednonce.Nonce(k), priv, digest)
	return cmp.Or(errDigest, errWant, errDER, errFixed,
		expect("r‖s", fixed, wantFixed),
		expect("the DER signature", der, wantDER),
		verdict{}.judge(ecdsa.VerifyASN1(priv.PublicKey(), digest, wantDER)),
	)
}

type ecdsaSignRecord struct {
	ecdsaKeyRecord
	ecdsaSigned
	K hexBytes `field:"k"`
}

func (r *ecdsaSignRecord) check() error {
	priv, err := r.key()
	if err != nil {
		return err
	}
	return r.checkSigning(priv, r.K)
}

type ecdsaRFC6979Record struct {
	Curve string   `field:"curve"`
	D     hexBytes `field:"d"`
	K     hexBytes `field:"k"`
	ecdsaSigned
}

func (r *ecdsaRFC6979Record) check() error {
	priv, errKey := ecdsaPrivateKey(r.Curve, r.D)
	digest, errDigest := r.digest()
	want, _, errWant := r.encodings()
	if err := cmp.Or(errKey, errDigest, errWant); err != nil {
		return err
	}
	got, err := priv.Sign(nil, digest, hashID(r.Hash))
	return cmp.Or(err, expect("the deterministic signature", got, want), r.checkSigning(priv, r.K))
}

type ecdsaVerifyRecord struct {
	ecdsaPoint
	ecdsaSigned
	verdict

	precomputed *ecdsa.PublicKey // made once, for all code paths
}

func (r *ecdsaVerifyRecord) check() error {
	c, errCurve := findECDSACurve(r.Curve)
	digest, errDigest := r.digest()
	der, fixed, errForms := r.encodings()
	if err := cmp.Or(errCurve, errDigest, errForms); err != nil {
		return err
	}
	pub, err := ecdsa.ParseUncompressedPublicKey(c, r.encoded())
	if err != nil {
		return r.judge(false)
	}
	r.precomputed = cmp.Or(r.precomputed, pub).Precompute()
	return cmp.Or(
		r.judge(ecdsa.VerifyASN1(pub, digest, der)),
		r.judge(ecdsa.VerifyP1363(pub, digest, fixed)),
		r.judge(ecdsa.VerifyASN1(r.precomputed, digest, der)),
	)
}
