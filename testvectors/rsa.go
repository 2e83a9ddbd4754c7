package testvectors

import (
	"bytes"
	"cmp"
	"crypto"
	"errors"
	"fmt"
	"math/big"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/rsa"
)

func init() { register(rsaSets) }

// The records are slow, so they are not repeated on each kernel of the hashes.
func rsaSets() []set {
	public := []*backend.Primitive{backend.RSA, backend.RSAWords}
	private := []*backend.Primitive{backend.RSA, backend.RSAWords, backend.TableScan}
	return []set{
		define("rsa-pkcs1-sign", rsaPKCS1SignRecord{}, private...),
		define("rsa-pkcs1-verify", rsaPKCS1VerifyRecord{}, public...),
		define("rsa-pss-sign", rsaPSSSignRecord{}, private...),
		define("rsa-pss-verify", rsaPSSVerifyRecord{}, public...),
		define("rsa-oaep", rsaOAEPRecord{}, private...),
		define("rsa-pkcs1-encrypt", rsaPKCS1EncryptRecord{}, private...),
		define("rsa-pkcs1-decrypt", rsaPKCS1DecryptRecord{}, private...),
	}
}

type rsaPublic struct {
	Bits uint16   `field:"bits"`
	N    hexBytes `field:"n"`
	E    hexBytes `field:"e"`
}

func (k *rsaPublic) publicKey() (*rsa.PublicKey, error) {
	exponent := k.E //ct:declassify the public exponent
	e := new(big.Int).SetBytes(exponent)
	if e.BitLen() > 31 {
		return nil, skip("the public exponent is above 2^31-1")
	}
	n := k.N //ct:declassify the public modulus
	pub, err := rsa.NewPublicKey(n, int(e.Int64()))
	if err == nil && pub.BitLen() != int(k.Bits) {
		return nil, fmt.Errorf("the modulus has %d bits, want %d", pub.BitLen(), k.Bits)
	}
	return pub, err
}

type rsaPrivate struct {
	rsaPublic
	D hexBytes `field:"d"`
	P hexBytes `field:"p"`
	Q hexBytes `field:"q"`
}

func (k *rsaPrivate) privateKey() (*rsa.PrivateKey, error) {
	pub, err := k.publicKey()
	if err != nil {
		return nil, err
	}
	n := k.N //ct:declassify the public modulus
	return rsa.NewPrivateKey(&rsa.Components{N: n, E: pub.E(), D: k.D, P: k.P, Q: k.Q})
}

// An rsaSigned is a signature and what it signs.
type rsaSigned struct {
	Hash string   `field:"hash"`
	Msg  hexBytes `field:"msg"`
	Sig  hexBytes `field:"sig"`
}

func (m *rsaSigned) digest() (crypto.Hash, []byte, error) {
	h, err := findHash(m.Hash)
	if err != nil {
		return 0, nil, err
	}
	return hashID(h.name), h.sum(m.Msg), nil //ct:declassify the digest of a record's message
}

// judgeRSA takes only ErrVerification for a rejection.
func (v verdict) judgeRSA(err error) error {
	if err != nil && !errors.Is(err, rsa.ErrVerification) {
		return err
	}
	return v.judge(err == nil)
}

type rsaPKCS1SignRecord struct {
	rsaPrivate
	rsaSigned
}

func (r *rsaPKCS1SignRecord) check() error {
	priv, errKey := r.privateKey()
	hash, digest, errDigest := r.digest()
	if err := cmp.Or(errKey, errDigest); err != nil {
		return err
	}
	sig, err := rsa.SignPKCS1v15(nil, priv, hash, digest)
	return cmp.Or(err, expect("the signature", sig, r.Sig), rsa.VerifyPKCS1v15(priv.PublicKey(), hash, digest, sig))
}

type rsaPKCS1VerifyRecord struct {
	rsaPublic
	rsaSigned
	verdict
}

func (r *rsaPKCS1VerifyRecord) check() error {
	pub, errKey := r.publicKey()
	hash, digest, errDigest := r.digest()
	if err := cmp.Or(errKey, errDigest); err != nil {
		return err
	}
	sig := r.Sig //ct:declassify a published signature
	return r.judgeRSA(rsa.VerifyPKCS1v15(pub, hash, digest, sig))
}

func exactSalt(size int) *rsa.PSSOptions {
	return &rsa.PSSOptions{SaltLength: cmp.Or(size, rsa.PSSSaltLengthEmpty)}
}

type rsaPSSSignRecord struct {
	rsaPrivate
	rsaSigned
	Salt hexBytes `field:"salt"`
}

func (r *rsaPSSSignRecord) check() error {
	priv, errKey := r.privateKey()
	hash, digest, errDigest := r.digest()
	if err := cmp.Or(errKey, errDigest); err != nil {
		return err
	}
	opts := exactSalt(len(r.Salt))
	salt := r.Salt //ct:declassify a signature publishes its salt
	sig, err := rsa.SignPSS(bytes.NewReader(salt), priv, hash, digest, opts)
	return cmp.Or(err,
		expect("the signature", sig, r.Sig),
		rsa.VerifyPSS(priv.PublicKey(), hash, digest, sig, opts),
		rsa.VerifyPSS(priv.PublicKey(), hash, digest, sig, nil))
}

type rsaPSSVerifyRecord struct {
	rsaPublic
	rsaSigned
	verdict
	SaltLen uint16 `field:"salt_len"`
}

func (r *rsaPSSVerifyRecord) check() error {
	pub, errKey := r.publicKey()
	hash, digest, errDigest := r.digest()
	if err := cmp.Or(errKey, errDigest); err != nil {
		return err
	}
	sig := r.Sig //ct:declassify a published signature
	return r.judgeRSA(rsa.VerifyPSS(pub, hash, digest, sig, exactSalt(int(r.SaltLen))))
}

type rsaOAEPRecord struct {
	rsaPrivate
	Hash       string   `field:"hash"`
	MGFHash    string   `field:"mgf_hash,optional"`
	Label      hexBytes `field:"label"`
	Plaintext  hexBytes `field:"plaintext"`
	Seed       hexBytes `field:"seed"`
	Ciphertext hexBytes `field:"ciphertext"`
}

func (r *rsaOAEPRecord) check() error {
	priv, errKey := r.privateKey()
	hash, errHash := findHash(r.Hash)
	mgf, errMGF := findHash(cmp.Or(r.MGFHash, r.Hash))
	if err := cmp.Or(errKey, errHash, errMGF); err != nil {
		return err
	}
	opts := &rsa.OAEPOptions{Hash: hashID(hash.name), MGFHash: hashID(mgf.name), Label: r.Label}
	seed := r.Seed //ct:declassify a record's seed, read through a bytes.Reader
	ciphertext, errEncrypt := rsa.EncryptOAEPWithOptions(bytes.NewReader(seed), priv.PublicKey(), r.Plaintext, opts)
	received := r.Ciphertext //ct:declassify a published ciphertext
	plaintext, errDecrypt := priv.Decrypt(nil, received, opts)
	return cmp.Or(errEncrypt, expect("the ciphertext", ciphertext, r.Ciphertext), errDecrypt, expect("the plaintext", plaintext, r.Plaintext))
}

// The plaintext of an rsaPKCS1DecryptRecord with bad padding is the synthetic one.
type rsaPKCS1DecryptRecord struct {
	rsaPrivate
	Plaintext  hexBytes `field:"plaintext"`
	Ciphertext hexBytes `field:"ciphertext"`
}

func (r *rsaPKCS1DecryptRecord) check() error {
	priv, err := r.privateKey()
	if err != nil {
		return err
	}
	received := r.Ciphertext //ct:declassify a published ciphertext
	plaintext, err := rsa.DecryptPKCS1v15(nil, priv, received)
	return cmp.Or(err, expect("the plaintext", plaintext, r.Plaintext))
}

type rsaPKCS1EncryptRecord struct {
	rsaPKCS1DecryptRecord
	Seed hexBytes `field:"seed"` // the padding
}

func (r *rsaPKCS1EncryptRecord) check() error {
	pub, err := r.publicKey()
	if err != nil {
		return err
	}
	padding := r.Seed //ct:declassify a record's padding, read through a bytes.Reader
	ciphertext, err := rsa.EncryptPKCS1v15(bytes.NewReader(padding), pub, r.Plaintext)
	return cmp.Or(err, expect("the ciphertext", ciphertext, r.Ciphertext), r.rsaPKCS1DecryptRecord.check())
}
