package testvectors

import (
	"crypto/cipher"
	"slices"

	"github.com/ctcrypto/ctcrypto/estream/salsa20"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

func init() { register(salsaSets) }

func salsaSets() []set {
	create := func(key, nonce []byte) (cipher.Stream, error) { return salsa20.New(key, nonce) }
	record := salsaRecord{streamRecord{streamStart: salsaStart(20)}}
	return []set{
		define("salsa20", estreamRecord{create: create}, backend.Salsa20),
		define("salsa20-counter", record, backend.Salsa20),
		define("salsa20-lengths", streamSweep{streamStart: salsaStart(20)}, backend.Salsa20),
		define("salsa8-lengths", streamSweep{streamStart: salsaStart(8)}, backend.Salsa20),
		define("xsalsa20", record, backend.Salsa20),
	}
}

func salsaStart(rounds int) streamStart {
	return streamStart{create: func(key, nonce []byte) (seekableStream, error) {
		return salsa20.NewWithRounds(key, nonce, rounds)
	}}
}

// A salsaRecord also checks the one-shot function, which starts at block 0.
type salsaRecord struct{ streamRecord }

func (r *salsaRecord) check() error {
	if err := r.streamRecord.check(); err != nil || r.Counter != 0 {
		return err
	}
	got := slices.Clone(r.Ciphertext)
	salsa20.XORKeyStream(got, got, r.Nonce, (*[salsa20.KeySize]byte)(r.Key))
	return expect("the plaintext", got, r.Plaintext)
}
