package traces

import (
	"encoding"
	"hash"
	"io"
	"testing"

	"github.com/ctcrypto/ctcrypto/ghashct"
	"github.com/ctcrypto/ctcrypto/hash/blake2b"
	"github.com/ctcrypto/ctcrypto/hash/blake2s"
	"github.com/ctcrypto/ctcrypto/hash/hkdf"
	"github.com/ctcrypto/ctcrypto/hash/hmac"
	"github.com/ctcrypto/ctcrypto/hash/pbkdf2"
	"github.com/ctcrypto/ctcrypto/hash/sha1"
	"github.com/ctcrypto/ctcrypto/hash/sha256"
	"github.com/ctcrypto/ctcrypto/hash/sha3"
	"github.com/ctcrypto/ctcrypto/hash/sha512"
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/hashes/keccak"
	"github.com/ctcrypto/ctcrypto/poly1305"
)

func TestUniversalHashes(t *testing.T) {
	universal := func(newHash func(key []byte) (*ghashct.Hash, error)) func(key, message, out []byte) {
		return func(key, message, out []byte) {
			h := must(newHash(key))
			for _, n := range lengths {
				h.Reset()
				must(h.Write(message[:n]))
				h.Sum(out[:0])
			}
		}
	}
	poly := uses{backend.Poly1305}
	trace(t,
		once("GHASH", uses{backend.GHASH}, 16, universal(ghashct.New)),
		once("POLYVAL", uses{backend.POLYVAL}, 16, universal(ghashct.NewPOLYVAL)),
		once("Poly1305.Sum", poly, 32, func(key, message, out []byte) {
			for _, n := range lengths {
				poly1305.Sum((*[16]byte)(out), message[:n], (*[32]byte)(key))
			}
		}),
		operation{name: "Poly1305.Verify", uses: poly, sample: true, size: 132, prepare: func(secret []byte) func() {
			key, message := (*[32]byte)(secret), secret[32:]
			var tag [16]byte
			poly1305.Sum(&tag, message, key)
			forged := forge(tag[:], len(tag), secret)
			return func() {
				keep(poly1305.Verify((*[16]byte)(forged), message, key))
				mac := poly1305.New(key)
				must(mac.Write(message[:7]))
				must(mac.Write(message[7:]))
				keep(mac.Sum(tag[:0]))
				keep(mac.Verify(forged))
			}
		}})
}

type savable interface {
	encoding.BinaryMarshaler
	encoding.BinaryAppender
	encoding.BinaryUnmarshaler
}

func saveAndRestore(h savable, space []byte) {
	must(h.AppendBinary(space[:0]))
	succeed(h.UnmarshalBinary(must(h.MarshalBinary())))
}

// digest traces a hash with its saved state, and all that is built on it.
func digest(name string, kernel *backend.Primitive, newHash func() hash.Hash) []operation {
	kernels := uses{kernel}
	return []operation{
		once(name, kernels, 0, func(_, message, out []byte) {
			h := newHash()
			must(h.Write(message[:13]))
			saveAndRestore(h.(savable), out)
			must(h.Write(message[:6*h.BlockSize()]))
			must(h.(hash.Cloner).Clone()).Sum(out[:0])
			h.Reset()
		}),
		once("HMAC-"+name, kernels, 32, func(key, message, out []byte) {
			mac := hmac.New(newHash, key)
			must(mac.Write(message[:20]))
			mac.Sum(out[:0])
			keep(hmac.New(newHash, message[:mac.BlockSize()+1]))
		}),
		once("PBKDF2-"+name, kernels, 12, func(key, _, _ []byte) {
			must(pbkdf2.Key(newHash, string(key), nonce[:16], 3, 16))
		}),
	}
}

func TestHashes(t *testing.T) {
	trace(t, digest("SHA-1", backend.SHA1, sha1.New)...)
	trace(t, digest("SHA-256", backend.SHA256, sha256.New)...)
	trace(t, digest("SHA-512", backend.SHA512, sha512.New)...)
	trace(t, digest("SHA3-256", backend.SHA3, func() hash.Hash { return sha3.New256() })...)

	sum := func(message, out []byte, hashes ...hash.Hash) {
		for _, h := range hashes {
			must(h.Write(message[:20]))
			h.Sum(out[:0])
		}
	}
	trace(t,
		once("sha1.Sum", uses{backend.SHA1}, 0, func(_, message, _ []byte) { keep(sha1.Sum(message[:60])) }),
		// Here the length is secret too. The padding takes one block, or two.
		operation{name: "ConstantTimeSum", uses: uses{backend.SHA1}, sample: true, size: 64, prepare: func(secret []byte) func() {
			h, out := sha1.New(), make([]byte, 0, sha1.Size)
			must(h.Write(secret[:secret[0]%64]))
			even := h.(interface{ ConstantTimeSum([]byte) []byte })
			return func() { even.ConstantTimeSum(out) }
		}},
		once("sha256-variants", uses{backend.SHA256}, 0, func(_, message, out []byte) {
			keep(sha256.Sum256(message[:60]))
			keep(sha256.Sum224(message[:20]))
			sum(message, out, sha256.New224())
		}),
		once("sha512-variants", uses{backend.SHA512}, 0, func(_, message, out []byte) {
			keep(sha512.Sum512(message[:120]))
			keep(sha512.Sum384(message[:20]))
			keep(sha512.Sum512_224(message[:20]))
			keep(sha512.Sum512_256(message[:20]))
			sum(message, out, sha512.New384(), sha512.New512_224(), sha512.New512_256())
		}),
		once("sha3-variants", uses{backend.SHA3}, 0, func(_, message, out []byte) {
			keep(sha3.Sum224(message[:150]))
			keep(sha3.Sum256(message[:20]))
			keep(sha3.Sum384(message[:110]))
			keep(sha3.Sum512(message[:80]))
			sum(message, out, sha3.New224(), sha3.New384(), sha3.New512())
		}),
		once("SHAKE", uses{backend.SHA3}, 0, func(_, message, out []byte) {
			keep(sha3.SumSHAKE128(message[:170], 200))
			keep(sha3.SumSHAKE256(message[:20], 32))
			for _, s := range [...]*sha3.SHAKE{
				sha3.NewSHAKE128(), sha3.NewSHAKE256(), sha3.NewCSHAKE128(nil, message[:9]), sha3.NewCSHAKE256(nil, message[:9]),
			} {
				must(s.Write(message[:20]))
				saveAndRestore(s, out)
				must(s.Read(out[:32]))
			}
		}),
		once("SHAKE-batches", uses{backend.SHAKEBatch, backend.SHA3}, 64, func(seed, _, _ []byte) {
			ct.WithDIT(func() {
				var b keccak.Batch
				var out [keccak.MaxStreams * keccak.Rate128]byte
				b.Start(keccak.Rate256, seed, []uint16{0, 1, 2, 3, 4}, 2)
				b.Squeeze(out[:], keccak.Rate256, 1)
				b.Start(keccak.Rate128, seed[:32], []uint16{0, 1, 2}, 1)
				b.Squeeze(out[:], keccak.Rate128, 1)
				b.Squeeze(out[:], keccak.Rate128, 1)
			})
		}),
		once("HKDF", uses{backend.SHA256}, 32, func(key, message, _ []byte) {
			must(hkdf.Key(sha256.New, key, message[:16], "info", 40))
			must(hkdf.Expand(sha256.New, must(hkdf.Extract(sha256.New, key, nil)), "info", 16))
		}),
		operation{name: "hmac.Equal", uses: uses{backend.SHA256}, sample: true, size: 32, prepare: func(tag []byte) func() {
			forged := forge(tag, len(tag), tag)
			return func() { keep(hmac.Equal(tag, forged)) }
		}})
}

func TestBLAKE2(t *testing.T) {
	trace(t, digest("BLAKE2s", backend.BLAKE2s, func() hash.Hash { return must(blake2s.New256(nil)) })...)
	trace(t, digest("BLAKE2b", backend.BLAKE2b, func() hash.Hash { return must(blake2b.New512(nil)) })...)

	use := func(message, out []byte, x io.ReadWriter, macs ...hash.Hash) {
		must(x.Write(message[:20]))
		must(x.Read(out[:70]))
		for _, mac := range macs {
			must(mac.Write(message[:20]))
			mac.Sum(out[:0])
		}
	}
	trace(t,
		once("blake2s-variants", uses{backend.BLAKE2s}, 32, func(key, message, out []byte) {
			keep(blake2s.Sum256(message[:70]))
			use(message, out, must(blake2s.NewXOF(70, key)).Clone(), must(blake2s.New128(key)))
		}),
		once("blake2b-variants", uses{backend.BLAKE2b}, 64, func(key, message, out []byte) {
			keep(blake2b.Sum512(message[:140]))
			keep(blake2b.Sum384(message[:128]))
			keep(blake2b.Sum256(message[:20]))
			use(message, out, must(blake2b.NewXOF(70, key)).Clone(),
				must(blake2b.New(21, key)), must(blake2b.New256(key)), must(blake2b.New384(key)))
		}))
}
