package traces

import (
	"bytes"
	"crypto/cipher"
	"fmt"
	"io"
	"testing"

	"github.com/ctcrypto/ctcrypto/aesct"
	"github.com/ctcrypto/ctcrypto/chacha20"
	"github.com/ctcrypto/ctcrypto/chacha20/chacha20poly1305"
	"github.com/ctcrypto/ctcrypto/chacha20/openssh"
	"github.com/ctcrypto/ctcrypto/estream/hc"
	"github.com/ctcrypto/ctcrypto/estream/salsa20"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

// lengths reach the kernels' short paths, main loops and tails.
var lengths = []int{0, 13, 64, 100, 1, 180, 250, 330, 500, 900, 1350, longest}

const (
	longest = 2357

	// A symmetric operation's secret is both its key and its message.
	symmetric = longest + 64
)

var nonce = []byte("a public nonce of thirty-two, or more, bytes")

func split(secret []byte, keySize int) (key, message []byte) {
	return secret[:keySize], secret[64:]
}

// aead traces key set-up with Seal, and Open of authentic and forged messages.
func aead(name string, kernels uses, keySize int, newAEAD func(key []byte) (cipher.AEAD, error)) []operation {
	seal := func(secret []byte) func() {
		key, message := split(secret, keySize)
		out := make([]byte, 0, longest+16)
		return func() {
			a := must(newAEAD(key))
			for _, n := range lengths {
				a.Seal(out, nonce[:a.NonceSize()], message[:n], message[:n/2])
			}
		}
	}
	open := func(secret []byte) func() {
		key, message := split(secret, keySize)
		a, out := must(newAEAD(key)), make([]byte, 0, longest)
		nonce := nonce[:a.NonceSize()]
		var sealed [][]byte
		for _, n := range lengths {
			sealed = append(sealed, a.Seal(nil, nonce, message[:n], message[:13]))
		}
		forged := forge(sealed[3], a.Overhead(), secret)
		return func() {
			for _, s := range sealed {
				must(a.Open(out, nonce, s, message[:13]))
			}
			refuse(a.Open(out, nonce, forged, message[:13]))
		}
	}
	return []operation{
		{name: name + ".Seal", uses: kernels, size: symmetric, prepare: seal, sample: name == "GCM-128"},
		{name: name + ".Open", uses: kernels, size: symmetric, prepare: open},
	}
}

type seekable interface {
	cipher.Stream
	io.Seeker
	SeekBlock(hi, lo uint64) error
}

// stream traces key set-up, encryption and seeking.
func stream[S seekable](name string, kernels uses, keySize int, newStream func(key []byte) (S, error)) operation {
	return operation{name: name, uses: kernels, size: symmetric, prepare: func(secret []byte) func() {
		key, message := split(secret, keySize)
		out := make([]byte, longest)
		return func() {
			s := must(newStream(key))
			for _, n := range lengths {
				succeed(s.SeekBlock(0, 1))
				s.XORKeyStream(out, message[:n])
			}
			must(s.Seek(77, io.SeekStart))
			s.XORKeyStream(out, message[:100])
		}
	}}
}

// once traces a function of a key and a message, which may write to out.
func once(name string, kernels uses, keySize int, f func(key, message, out []byte)) operation {
	return operation{name: name, uses: kernels, size: symmetric, prepare: func(secret []byte) func() {
		key, message := split(secret, keySize)
		out := make([]byte, 2*longest)
		return func() { f(key, message, out) }
	}}
}

func TestAES(t *testing.T) {
	gcm := uses{backend.AESGCM, backend.AES, backend.GHASH}
	siv := uses{backend.AESGCMSIV, backend.AES, backend.POLYVAL}
	iv := nonce[:aesct.BlockSize]
	for _, size := range []int{16, 24, 32} {
		bits := fmt.Sprint("-", 8*size)
		trace(t,
			once("Block"+bits, uses{backend.AES}, size, func(key, message, out []byte) {
				block := must(aesct.NewCipher(key))
				block.Encrypt(out, message)
				block.Decrypt(out, message)
			}),
			once("CBC"+bits, uses{backend.AESCBC, backend.AES}, size, func(key, message, out []byte) {
				must(aesct.NewCBCEncrypter(key, iv)).CryptBlocks(out, message[:80])
				cbc := must(aesct.NewCBCDecrypter(key, iv))
				for _, n := range lengths {
					cbc.SetIV(iv)
					cbc.CryptBlocks(out, message[:n&^15])
				}
			}),
			stream("CTR"+bits, uses{backend.AESCTR, backend.AES}, size, func(key []byte) (*aesct.CTR, error) {
				return aesct.NewCTR(key, iv)
			}))
		trace(t, aead("GCM"+bits, gcm, size, aesct.NewGCM)...)
		if size != 24 {
			trace(t, aead("GCM-SIV"+bits, siv, size, aesct.NewGCMSIV)...)
		}
	}
	// Such a nonce is hashed, which makes the counter secret.
	trace(t, aead("GCM-long-nonce", gcm, 16, func(key []byte) (cipher.AEAD, error) {
		return aesct.NewGCMWithSizes(key, 20, 16)
	})...)
	trace(t, once("GCM-random-nonce", gcm, 16, func(key, message, out []byte) {
		a := must(aesct.NewGCMWithRandomNonce(key))
		readingFrom(bytes.NewReader(message), func() {
			sealed := a.Seal(out[:0], nil, message[:100], message[:13])
			opened := must(a.Open(sealed[:0], nil, sealed, message[:13]))
			sealed = a.Seal(opened[:0], nil, opened, nil)
			refuse(a.Open(out[longest:longest], nil, sealed, message[:13]))
		})
	}))
	trace(t, once("crypto-cipher", gcm, 16, func(key, message, out []byte) {
		block := must(aesct.NewCipher(key))
		must(cipher.NewGCMWithTagSize(block, 12)).Seal(out[:0], nonce[:12], message[:100], nil)
		cipher.NewCTR(block, iv).XORKeyStream(out, message[:100])
		cipher.NewCBCEncrypter(block, iv).CryptBlocks(out, message[:48])
		cipher.NewCBCDecrypter(block, iv).CryptBlocks(out, message[:48])
	}))
}

func TestChaCha(t *testing.T) {
	chacha := uses{backend.ChaCha20}
	trace(t,
		stream("ChaCha20", chacha, 32, func(key []byte) (*chacha20.Cipher, error) { return chacha20.New(key, nonce[:12]) }),
		stream("ChaCha8", chacha, 32, func(key []byte) (*chacha20.Cipher, error) { return chacha20.NewWithRounds(key, nonce[:8], 8) }),
		once("XChaCha20", chacha, 32, func(key, message, out []byte) {
			must(chacha20.HChaCha20(key, nonce[:16]))
			c := must(chacha20.NewUnauthenticatedCipher(key, nonce[:24]))
			c.SetCounter(3)
			c.XORKeyStream(out, message[:100])
		}))
	both := uses{backend.ChaCha20Poly1305, backend.ChaCha20, backend.Poly1305}
	trace(t, aead("ChaCha20-Poly1305", both, 32, chacha20poly1305.New)...)
	trace(t, once("XChaCha20-Poly1305", both, 32, func(key, message, out []byte) {
		a := must(chacha20poly1305.NewX(key))
		must(a.Open(out[:0], nonce[:24], a.Seal(out[:0], nonce[:24], message[:100], nil), nil))
	}))
}

func TestOpenSSH(t *testing.T) {
	kernels := uses{backend.OpenSSH, backend.ChaCha20, backend.Poly1305}
	trace(t, operation{name: "Seal+Open", uses: kernels, size: symmetric, prepare: func(secret []byte) func() {
		key, message := split(secret, 64)
		var packets [][]byte
		for _, n := range []int{12, 100, 250, 500, 1200} {
			packets = append(packets, append([]byte{0, 0, byte(n >> 8), byte(n)}, message[:n]...))
		}
		forged := forge(must(openssh.New(key)).Seal(nil, 7, packets[0]), 16, secret)
		wire, out := make([]byte, 0, longest), make([]byte, 0, longest)
		return func() {
			c := must(openssh.New(key))
			for _, packet := range packets {
				must(c.Open(out, 7, c.Seal(wire, 7, packet)))
			}
			keep(c.DecryptLength(7, [openssh.LengthSize]byte(forged)))
			refuse(c.Open(out, 7, forged))
		}
	}})
}

func TestEstream(t *testing.T) {
	salsa := uses{backend.Salsa20}
	trace(t,
		stream("Salsa20", salsa, 32, func(key []byte) (*salsa20.Cipher, error) { return salsa20.New(key, nonce[:8]) }),
		stream("Salsa8", salsa, 32, func(key []byte) (*salsa20.Cipher, error) { return salsa20.NewWithRounds(key, nonce[:8], 8) }),
		once("XSalsa20", salsa, 32, func(key, message, out []byte) {
			must(salsa20.HSalsa20(key, nonce[:16]))
			salsa20.XORKeyStream(out, message[:100], nonce[:24], (*[32]byte)(key))
		}),
		// Set-up runs the generator over both tables.
		once("HC-128", uses{backend.HC}, 16, func(key, message, out []byte) {
			must(hc.New128(key, nonce[:16])).XORKeyStream(out, message)
		}),
		once("HC-256", uses{backend.HC}, 32, func(key, message, out []byte) {
			must(hc.New256(key, nonce[:32])).XORKeyStream(out, message)
		}))
}
