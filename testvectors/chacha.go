package testvectors

import (
	"cmp"
	"crypto/cipher"

	"github.com/ctcrypto/ctcrypto/chacha20"
	"github.com/ctcrypto/ctcrypto/chacha20/chacha20poly1305"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

func init() { register(chachaSets) }

func chachaSets() []set {
	aead := []*backend.Primitive{backend.ChaCha20Poly1305, backend.ChaCha20, backend.Poly1305}
	plain := func(key []byte, _, _ int) (cipher.AEAD, error) { return chacha20poly1305.New(key) }
	extended := func(key []byte, _, _ int) (cipher.AEAD, error) { return chacha20poly1305.NewX(key) }
	with8, with12, with20 := chachaStart(8), chachaStart(12), chachaStart(20)
	return []set{
		define("chacha8", streamRecord{streamStart: with8}, backend.ChaCha20),
		define("chacha12", streamRecord{streamStart: with12}, backend.ChaCha20),
		define("chacha20", streamRecord{streamStart: with20}, backend.ChaCha20),
		define("chacha20-legacy", streamRecord{streamStart: with20}, backend.ChaCha20),
		define("chacha8-lengths", streamSweep{streamStart: with8}, backend.ChaCha20),
		define("chacha12-lengths", streamSweep{streamStart: with12}, backend.ChaCha20),
		define("chacha20-lengths", streamSweep{streamStart: with20}, backend.ChaCha20),
		define("xchacha20", streamRecord{streamStart: with20}, backend.ChaCha20),
		define("hchacha20", hchachaRecord{}, backend.ChaCha20),
		define("chacha20-poly1305", aeadRecord{create: plain}, aead...),
		define("chacha20-poly1305-lengths", aeadSweep{create: plain}, aead...),
		define("xchacha20-poly1305", aeadRecord{create: extended}, aead...),
		define("xchacha20-poly1305-lengths", aeadSweep{create: extended}, aead...),
	}
}

func chachaStart(rounds int) streamStart {
	return streamStart{create: func(key, nonce []byte) (seekableStream, error) {
		return chacha20.NewWithRounds(key, nonce, rounds)
	}}
}

type hchachaRecord struct {
	Key    hexBytes `field:"key"`
	Nonce  hexBytes `field:"nonce"`
	Output hexBytes `field:"output"`
}

func (r *hchachaRecord) check() error {
	got, err := chacha20.HChaCha20(r.Key, r.Nonce)
	return cmp.Or(err, expect("the output", got, r.Output))
}
