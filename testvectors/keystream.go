package testvectors

import (
	"cmp"
	"crypto/cipher"
	"math/bits"
)

// A seekableStream is a stream cipher whose blocks have 64 bytes.
type seekableStream interface {
	cipher.Stream
	SeekBlock(hi, lo uint64) error
}

// streamStart is a position in a keystream. The nonce's size picks the variant.
type streamStart struct {
	Key     hexBytes `field:"key"`
	Nonce   hexBytes `field:"nonce"`
	Counter uint64   `field:"counter"`

	create func(key, nonce []byte) (seekableStream, error)
}

// encrypt works in two calls, which meet after split bytes.
func (s *streamStart) encrypt(plaintext []byte, split int) ([]byte, error) {
	stream, err := s.create(s.Key, s.Nonce)
	if err != nil {
		return nil, err
	}
	// A record that runs past the end is an error here, not a panic below.
	blocks := (uint64(len(plaintext)) + 63) / 64
	end, carry := bits.Add64(s.Counter, blocks, 0)
	if err := cmp.Or(stream.SeekBlock(carry, end), stream.SeekBlock(0, s.Counter)); err != nil {
		return nil, err
	}
	out := make([]byte, len(plaintext))
	stream.XORKeyStream(out[:split], plaintext[:split])
	stream.XORKeyStream(out[split:], plaintext[split:])
	return out, nil
}

type streamRecord struct {
	streamStart
	Plaintext  hexBytes `field:"plaintext"`
	Ciphertext hexBytes `field:"ciphertext"`
}

func (r *streamRecord) check() error {
	for _, split := range []int{0, len(r.Plaintext) / 3} {
		got, err := r.encrypt(r.Plaintext, split)
		if err := cmp.Or(err, expect("the ciphertext", got, r.Ciphertext)); err != nil {
			return err
		}
	}
	return nil
}

type streamSweep struct {
	streamStart
	sweep
}

func (r *streamSweep) check() error {
	return r.each(func(input []byte) ([]byte, error) { return r.encrypt(input, 0) })
}
