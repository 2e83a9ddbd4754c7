package timing

import (
	"crypto/cipher"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/ctcrypto/ctcrypto/aesct"
	"github.com/ctcrypto/ctcrypto/chacha20/chacha20poly1305"
	"github.com/ctcrypto/ctcrypto/chacha20/openssh"
)

// A sealer is an AEAD under a fixed nonce and additional data.
type sealer interface {
	seal(dst, message []byte) []byte
	open(dst, sealed []byte) ([]byte, error)
}

type standardAEAD struct{ cipher.AEAD }

func (a standardAEAD) seal(dst, message []byte) []byte {
	return a.Seal(dst, public[:a.NonceSize()], message, public[:13])
}

func (a standardAEAD) open(dst, sealed []byte) ([]byte, error) {
	return a.Open(dst, public[:a.NonceSize()], sealed, public[:13])
}

func standard(newAEAD func(key []byte) (cipher.AEAD, error)) func(key []byte) sealer {
	return func(key []byte) sealer { return standardAEAD{must(newAEAD(key))} }
}

type sshAEAD struct{ *openssh.Cipher }

func (a sshAEAD) seal(dst, message []byte) []byte {
	packet := binary.BigEndian.AppendUint32(dst, uint32(len(message)))
	return a.Seal(packet[:0], 7, append(packet, message...))
}

func (a sshAEAD) open(dst, sealed []byte) ([]byte, error) { return a.Open(dst, 7, sealed) }

// sealing times the set-up of a key, and Seal.
func sealing(name string, keySize, size int, newSealer func(key []byte) sealer) Operation {
	return keyed(fmt.Sprint(name, "/seal-", size), keySize, size, func(key, message []byte) {
		newSealer(key).seal(scratch[:0], message)
	})
}

func aead(name string, keySize int, newSealer func(key []byte) sealer) []Operation {
	load := func(input []byte) sealer { return newSealer(input[:keySize]) }
	sealed := func(secret []byte) []byte {
		return slices.Concat(secret[:keySize], load(secret).seal(scratch[:0], secret[keySize:]))
	}
	forged := func() []class { return forgeries(sealed(arbitrary(name, keySize+short)), 16) }
	return []Operation{
		sealing(name, keySize, short, newSealer),
		sealing(name, keySize, long, newSealer),
		withKey(fmt.Sprint(name, "/open-", long), later(keySize+long, sealed), load, func(a sealer, input []byte) {
			must(a.open(scratch[:0], input[keySize:]))
		}),
		withKey(name+"/forged", forged, load, func(a sealer, input []byte) { refuse(a.open(scratch[:0], input[keySize:])) }),
	}
}

func aeadOperations() []Operation {
	// Such a nonce is hashed, which makes the counter secret.
	longNonce := func(key []byte) (cipher.AEAD, error) { return aesct.NewGCMWithSizes(key, 20, 16) }
	return slices.Concat(
		aead("AES-128-GCM", 16, standard(aesct.NewGCM)),
		[]Operation{sealing("AES-256-GCM-long-nonce", 32, long, standard(longNonce))},
		aead("AES-256-GCM-SIV", 32, standard(aesct.NewGCMSIV)),
		aead("ChaCha20-Poly1305", 32, standard(chacha20poly1305.New)),
		[]Operation{sealing("XChaCha20-Poly1305", 32, short, standard(chacha20poly1305.NewX))},
		aead("ChaCha20-Poly1305-SSH", 64, func(key []byte) sealer { return sshAEAD{must(openssh.New(key))} }))
}
