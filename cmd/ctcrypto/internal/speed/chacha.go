package speed

import (
	"crypto/cipher"

	xchacha "golang.org/x/crypto/chacha20"
	xaead "golang.org/x/crypto/chacha20poly1305"

	//lint:ignore SA1019 It is Go's only public Poly1305, and so the peer.
	xpoly "golang.org/x/crypto/poly1305"

	"github.com/ctcrypto/ctcrypto/chacha20"
	"github.com/ctcrypto/ctcrypto/chacha20/chacha20poly1305"
	"github.com/ctcrypto/ctcrypto/poly1305"
)

func init() { register(chachaRows) }

func chachaRows() []Row {
	plain := aead{
		name: "ChaCha20-Poly1305", keySize: 32, ours: chacha20poly1305.New, std: xaead.New,
		// With -decrypt, this job fails.
		opensslSeal: &opensslJob{
			args:   []string{"-evp", "chacha20-poly1305"},
			caveat: "Its ChaCha20-Poly1305 only streams and makes no tag, which gains it about 8% at 16 KiB.",
		},
	}
	extended := aead{keySize: 32}
	const size = 16384
	return append(plain.rows(true),
		Row{
			Name: "XChaCha20-Poly1305/1350", Bytes: 1350,
			ours: extended.seal(chacha20poly1305.NewX, 1350),
			std:  extended.seal(xaead.NewX, 1350),
		},
		Row{
			Name: "ChaCha20/16384", Bytes: size,
			ours:    stream(size, func() cipher.Stream { return must(chacha20.New(filler(32), filler(12))) }),
			std:     stream(size, func() cipher.Stream { return must(xchacha.NewUnauthenticatedCipher(filler(32), filler(12))) }),
			openssl: &opensslJob{args: []string{"-evp", "chacha20"}},
		},
		Row{
			Name: "ChaCha20/1", Bytes: 1,
			ours: stream(1, func() cipher.Stream { return must(chacha20.New(filler(32), filler(12))) }),
			std:  stream(1, func() cipher.Stream { return must(xchacha.NewUnauthenticatedCipher(filler(32), filler(12))) }),
		},
		Row{
			Name: "ChaCha20-QUIC-mask",
			ours: headerMask(func(key, nonce, mask []byte) {
				c, _ := chacha20.NewUnauthenticatedCipher(key, nonce)
				c.SetCounter(7)
				c.XORKeyStream(mask, mask)
			}),
			std: headerMask(func(key, nonce, mask []byte) {
				c, _ := xchacha.NewUnauthenticatedCipher(key, nonce)
				c.SetCounter(7)
				c.XORKeyStream(mask, mask)
			}),
		},
		Row{
			Name: "Poly1305/16384", Bytes: size,
			ours: oneTimeMAC(size, poly1305.Sum),
			std:  oneTimeMAC(size, xpoly.Sum),
		})
}

// stream starts a new keystream for each run of the loop, so that it does not
// run out.
func stream(size int, create func() cipher.Stream) side {
	return func() loop {
		in, out := buffers(size)
		return func(n int) {
			s := create()
			for range n {
				s.XORKeyStream(out, in)
			}
		}
	}
}

// headerMask times a new cipher for five bytes, as in RFC 9001, section 5.4.4.
func headerMask(protect func(key, nonce, mask []byte)) side {
	return func() loop {
		key, nonce, mask := filler(32), filler(12), filler(5)
		return func(n int) {
			for range n {
				protect(key, nonce, mask)
			}
		}
	}
}

func oneTimeMAC(size int, sum func(tag *[16]byte, msg []byte, key *[32]byte)) side {
	return func() loop {
		tag, msg, key := new([16]byte), filler(size), (*[32]byte)(filler(32))
		return func(n int) {
			for range n {
				sum(tag, msg, key)
			}
		}
	}
}
