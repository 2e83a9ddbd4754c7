package rsa

import (
	"cmp"
	"crypto"
	"errors"
	"hash"
	"io"

	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/hashes"
)

// OAEPOptions holds the parameters of OAEP, for [EncryptOAEPWithOptions] and
// [PrivateKey.Decrypt]. The hashes are SHA-1, SHA-2 or SHA-3, and need not be
// registered with package crypto.
type OAEPOptions struct {
	// Hash hashes the label, and sets the length of the seed.
	Hash crypto.Hash

	// MGFHash is the hash in MGF1. If it is 0, Hash is used.
	MGFHash crypto.Hash

	// Label is bound to the ciphertext but is not in it. It may be empty.
	Label []byte
}

// EncryptOAEP encrypts msg with RSAES-OAEP (RFC 8017, section 7.1), using hash
// for the label and in MGF1. msg has at most pub.Size()-2*hash.Size()-2 bytes.
// The seed comes from rand, or from crypto/rand if that is nil.
//
// Decryption needs the same label, which may be empty.
func EncryptOAEP(hash hash.Hash, rand io.Reader, pub *PublicKey, msg []byte, label []byte) ([]byte, error) {
	h, err := ownHasher(hash)
	if err != nil {
		return nil, err
	}
	return oaep{h, h, label}.encrypt(rand, pub, msg)
}

// EncryptOAEPWithOptions is [EncryptOAEP] with the library's own hashes, of
// which MGF1 may have a different one.
func EncryptOAEPWithOptions(rand io.Reader, pub *PublicKey, msg []byte, opts *OAEPOptions) ([]byte, error) {
	scheme, err := opts.scheme()
	if err != nil {
		return nil, err
	}
	return scheme.encrypt(rand, pub, msg)
}

// DecryptOAEP decrypts a ciphertext from [EncryptOAEP]. Every bad ciphertext
// gets [ErrDecryption], and the time taken does not say what was wrong with its
// padding. hash is given secrets, so it must be constant time. rand is not
// read.
//
// For a different hash in MGF1, use [PrivateKey.Decrypt].
func DecryptOAEP(hash hash.Hash, rand io.Reader, priv *PrivateKey, ciphertext []byte, label []byte) (msg []byte, err error) {
	h, err := ownHasher(hash)
	if err != nil {
		return nil, err
	}
	ct.Do[ct.Huge](func() {
		var em []byte
		if em, err = priv.decryptEncoded(ciphertext); err == nil {
			msg, err = oaep{h, h, label}.unpad(em)
		}
	})
	return msg, err
}

// An oaep is a choice of parameters. Its encoded message, before masking, is
//
//	00 ‖ seed ‖ db, where db = hash(label) ‖ 00…00 ‖ 01 ‖ message
type oaep struct {
	hash, mgf hasher
	label     []byte
}

func (opts *OAEPOptions) scheme() (oaep, error) {
	if opts == nil {
		return oaep{}, errors.New("rsa: the OAEP options are nil")
	}
	h, errHash := namedHasher(opts.Hash)
	mgf, errMGF := namedHasher(cmp.Or(opts.MGFHash, opts.Hash))
	return oaep{h, mgf, opts.Label}, cmp.Or(errHash, errMGF)
}

// capacity is the length of the longest message. It is negative if the hash is
// too large for the key.
func (o oaep) capacity(keySize int) int { return keySize - 2*o.hash.size - 2 }

func (o oaep) split(em []byte) (seed, db []byte) { return em[1:][:o.hash.size], em[1+o.hash.size:] }

func (o oaep) encrypt(rand io.Reader, pub *PublicKey, msg []byte) (ciphertext []byte, err error) {
	ct.WithDIT(func() {
		var em []byte
		if em, err = o.pad(rand, pub, msg); err == nil {
			ciphertext, err = pub.encryptEncoded(em)
		}
	})
	return ciphertext, err
}

func (o oaep) pad(rand io.Reader, pub *PublicKey, msg []byte) ([]byte, error) {
	if err := pub.checkUnrestricted(); err != nil {
		return nil, err
	}
	if len(msg) > o.capacity(pub.Size()) {
		return nil, ErrMessageTooLong
	}
	em := make([]byte, pub.Size())
	seed, db := o.split(em)
	if err := readRandom(rand, seed); err != nil {
		return nil, err
	}
	o.hash.sum(db, o.label)
	start := len(db) - len(msg)
	db[start-1] = 1
	copy(db[start:], msg)
	o.mgf.mask(db, seed)
	o.mgf.mask(seed, db)
	return em, nil
}

// unpad returns the message in em, which it consumes.
func (o oaep) unpad(em []byte) ([]byte, error) {
	if o.capacity(len(em)) < 0 {
		clear(em)
		return nil, ErrDecryption
	}
	start, valid := o.decode(em)
	if valid == 0 { //ct:declassify the one verdict on the ciphertext
		clear(em)
		return nil, ErrDecryption
	}
	return releaseMessage(em, start), nil
}

// decode unmasks em and returns where its message starts, if it is valid. The
// checks end in one bit: the first byte's alone would decrypt any ciphertext
// (Manger, CRYPTO 2001).
func (o oaep) decode(em []byte) (start uint64, valid ct.Choice) {
	seed, db := o.split(em)
	o.mgf.mask(seed, db)
	o.mgf.mask(db, seed)

	// Going backwards, the last non-zero byte seen is the first.
	var separator byte
	for i := len(em) - 1; i > 2*o.hash.size; i-- {
		zero := ct.Equal(uint64(em[i]), 0)
		separator = ct.Select(zero, separator, em[i])
		start = ct.Select(zero, start, uint64(i+1))
	}
	var labelHash [hashes.MaxSize]byte
	o.hash.sum(labelHash[:], o.label)
	sameLabel := ct.EqualBytes(db[:o.hash.size], labelHash[:o.hash.size])
	return start, ct.Equal(uint64(em[0]), 0) & sameLabel & ct.Equal(uint64(separator), 1)
}
