// Package bcrypt derives the key of an encrypted OpenSSH file, as OpenBSD's
// bcrypt_pbkdf does. Timing depends only on the rounds and on lengths.
//
//ct:strict
package bcrypt

import (
	"encoding/binary"
	"slices"

	"github.com/ctcrypto/ctcrypto/hash/sha512"
	"github.com/ctcrypto/ctcrypto/internal/blowfish"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

const (
	hashSize = 32
	magic    = "OxychromaticBlowfishSwatDynamite"
)

// A derivation holds every secret of [Key], for one assignment to erase.
type derivation struct {
	cipher           blowfish.State
	passphrase, salt blowfish.Key   //ct:secret
	last, sum        [hashSize]byte //ct:secret
}

// digest sets d to the SHA-512 hash of data.
func digest(d *blowfish.Key, data []byte) {
	sum := sha512.Sum512(data)
	for i := range d {
		d[i] = binary.BigEndian.Uint32(sum[4*i:])
	}
	clear(sum[:])
}

// Key fills key from a passphrase, in at least one round. Each round takes one
// hash for every 32 bytes of key. The caller clears the stack, with [ct.Do].
//
//ct:secret passphrase
//ct:public salt, rounds
func Key(key, passphrase, salt []byte, rounds int) {
	d := new(derivation)
	digest(&d.passphrase, passphrase)
	blocks := (len(key) + hashSize - 1) / hashSize
	for block := range blocks {
		digest(&d.salt, binary.BigEndian.AppendUint32(slices.Clip(salt), uint32(block+1)))
		clear(d.sum[:])
		for range rounds {
			hash(ct.NoDump{}, d)
			for i, b := range &d.last {
				d.sum[i] ^= b
			}
			digest(&d.salt, d.last[:])
		}
		// Unlike PBKDF2's, the blocks are interleaved.
		for i, at := 0, block; at < len(key); i, at = i+1, at+blocks {
			key[at] = d.sum[i]
		}
	}
	d.wipe()
}

// wipe is a call, so that the compiler keeps its stores.
//
//go:noinline
func (d *derivation) wipe() { *d = derivation{} }

// hash sets d.last to the bcrypt hash of d.passphrase and d.salt.
func hash(_ ct.NoDump, d *derivation) {
	c, unsalted := &d.cipher, new(blowfish.Key)
	c.Reset()
	blowfish.Expand(ct.NoDump{}, c, &d.passphrase, &d.salt)
	for range 64 {
		blowfish.Expand(ct.NoDump{}, c, &d.salt, unsalted)
		blowfish.Expand(ct.NoDump{}, c, &d.passphrase, unsalted)
	}
	for at := 0; at < hashSize; at += 8 {
		block := binary.BigEndian.Uint64([]byte(magic[at : at+8]))
		l, r := uint32(block>>32), uint32(block)
		for range 64 {
			l, r = blowfish.Encrypt(ct.NoDump{}, c, l, r)
		}
		binary.LittleEndian.PutUint32(d.last[at:], l)
		binary.LittleEndian.PutUint32(d.last[at+4:], r)
	}
}
