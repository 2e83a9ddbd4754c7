package testvectors

import (
	"bytes"
	"cmp"
	"crypto/cipher"
	"errors"
	"io"

	"github.com/ctcrypto/ctcrypto/aesct"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

func init() { register(aesModeSets) }

func aesModeSets() []set {
	return []set{
		define("aes-ctr", ctrRecord{}, backend.AESCTR),
		define("aes-ctr-lengths", ctrSweep{}, backend.AESCTR),
		define("aes-cbc", cbcRecord{}, backend.AESCBC),
		define("aes-cbc-lengths", cbcSweep{}, backend.AESCBC),
		define("aes-cbc-monte", cbcMonteRecord{}, backend.AESCBC),
	}
}

// modeStart is what a mode of AES starts from.
type modeStart struct {
	Key hexBytes `field:"key"`
	IV  hexBytes `field:"iv"`
}

func (s *modeStart) cbc(op direction) (cipher.BlockMode, error) {
	if op == "decrypt" {
		return aesct.NewCBCDecrypter(s.Key, s.IV)
	}
	return aesct.NewCBCEncrypter(s.Key, s.IV)
}

// cryptCBC works in place, in two calls that meet after split blocks.
func (s *modeStart) cryptCBC(op direction, input []byte, split int) ([]byte, error) {
	if len(input)%aesct.BlockSize != 0 {
		return nil, errors.New("want whole blocks of 16 bytes")
	}
	mode, err := s.cbc(op)
	if err != nil {
		return nil, err
	}
	out := bytes.Clone(input)
	head, tail := out[:split*aesct.BlockSize], out[split*aesct.BlockSize:]
	mode.CryptBlocks(head, head)
	mode.CryptBlocks(tail, tail)
	return out, nil
}

// A ctrRecord is checked in both directions, whatever its op.
type ctrRecord struct {
	modeStart
	Op         direction `field:"op,optional"`
	Plaintext  hexBytes  `field:"plaintext"`
	Ciphertext hexBytes  `field:"ciphertext"`
}

func (r *ctrRecord) validate() error { return r.Ciphertext.sized("ciphertext", len(r.Plaintext)) }

// check encrypts the message, and then seeks back to decrypt the end of it.
func (r *ctrRecord) check() error {
	stream, err := aesct.NewCTR(r.Key, r.IV)
	if err != nil {
		return err
	}
	encrypted := make([]byte, len(r.Plaintext))
	stream.XORKeyStream(encrypted, r.Plaintext)

	from := len(r.Plaintext) / 3
	if _, err := stream.Seek(int64(from), io.SeekStart); err != nil {
		return err
	}
	decrypted := bytes.Clone(r.Ciphertext[from:])
	stream.XORKeyStream(decrypted, decrypted)
	return cmp.Or(
		expect("the ciphertext", encrypted, r.Ciphertext),
		expect("the plaintext after a seek", decrypted, r.Plaintext[from:]))
}

type ctrSweep struct {
	modeStart
	sweep
}

func (r *ctrSweep) check() error {
	stream, err := aesct.NewCTR(r.Key, r.IV)
	if err != nil {
		return err
	}
	return r.each(func(input []byte) ([]byte, error) {
		out := make([]byte, len(input))
		stream.XORKeyStream(out, input)
		return out, stream.SeekBlock(0, 0)
	})
}

// A cbcRecord is checked in both directions, whatever its op.
type cbcRecord struct {
	modeStart
	Op         direction `field:"op,optional"`
	Plaintext  hexBytes  `field:"plaintext"`
	Ciphertext hexBytes  `field:"ciphertext"`
}

func (r *cbcRecord) validate() error { return r.Ciphertext.sized("ciphertext", len(r.Plaintext)) }

func (r *cbcRecord) check() error {
	split := len(r.Plaintext) / aesct.BlockSize / 3
	encrypted, err := r.cryptCBC("encrypt", r.Plaintext, split)
	if err := cmp.Or(err, expect("the ciphertext", encrypted, r.Ciphertext)); err != nil {
		return err
	}
	decrypted, err := r.cryptCBC("decrypt", r.Ciphertext, split)
	return cmp.Or(err, expect("the plaintext", decrypted, r.Plaintext))
}

type cbcSweep struct {
	modeStart
	sweep
	Op direction `field:"op"`
}

func (r *cbcSweep) check() error {
	return r.each(func(input []byte) ([]byte, error) { return r.cryptCBC(r.Op, input, 0) })
}

// A cbcMonteRecord is one turn of the outer loop of AESAVS's Monte Carlo test
// (section 6.4.2): 1,000 blocks, each of them the output before last.
type cbcMonteRecord struct {
	modeStart
	Op         direction `field:"op"`
	Plaintext  hexBytes  `field:"plaintext"`
	Ciphertext hexBytes  `field:"ciphertext"`
}

func (r *cbcMonteRecord) validate() error {
	return cmp.Or(r.Plaintext.sized("plaintext", aesct.BlockSize), r.Ciphertext.sized("ciphertext", aesct.BlockSize))
}

func (r *cbcMonteRecord) check() error {
	mode, err := r.cbc(r.Op)
	if err != nil {
		return err
	}
	first, want := r.Plaintext, r.Ciphertext
	if r.Op == "decrypt" {
		first, want = want, first
	}
	next, last := bytes.Clone(first), bytes.Clone(r.IV)
	for range 1000 {
		mode.CryptBlocks(next, next)
		next, last = last, next
	}
	return expect("the last output", last, want)
}
