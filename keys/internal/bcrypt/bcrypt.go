// Package bcrypt derives the key of an encrypted OpenSSH file, as OpenBSD's
// bcrypt_pbkdf does.
//
// Blowfish indexes its boxes by secrets, so each look-up here reads all of them.
// Timing depends only on the rounds and on lengths.
//
//ct:strict
package bcrypt

import (
	"encoding/binary"
	"slices"

	"github.com/ctcrypto/ctcrypto/hash/sha512"
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

const (
	hashSize = 32
	magic    = "OxychromaticBlowfishSwatDynamite"
)

// A derivation holds every secret of [Key], for one assignment to erase.
type derivation struct {
	cipher           blowfish
	passphrase, salt digest         //ct:secret
	last, sum        [hashSize]byte //ct:secret
}

// A digest is a SHA-512 hash, as big-endian words.
type digest [sha512.Size / 4]uint32

func (d *digest) set(data []byte) {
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
	d.cipher.kernel = backend.TableScan.Select()
	d.passphrase.set(passphrase)
	blocks := (len(key) + hashSize - 1) / hashSize
	for block := range blocks {
		d.salt.set(binary.BigEndian.AppendUint32(slices.Clip(salt), uint32(block+1)))
		clear(d.sum[:])
		for range rounds {
			hash(ct.NoDump{}, d)
			for i, b := range &d.last {
				d.sum[i] ^= b
			}
			d.salt.set(d.last[:])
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
	c, unsalted := &d.cipher, new(digest)
	for i, word := range &pi {
		*c.word(i) = word
	}
	expand(ct.NoDump{}, c, &d.passphrase, &d.salt)
	for range 64 {
		expand(ct.NoDump{}, c, &d.salt, unsalted)
		expand(ct.NoDump{}, c, &d.passphrase, unsalted)
	}
	for at := 0; at < hashSize; at += 8 {
		block := binary.BigEndian.Uint64([]byte(magic[at : at+8]))
		l, r := uint32(block>>32), uint32(block)
		for range 64 {
			l, r = encrypt(ct.NoDump{}, c, l, r)
		}
		binary.LittleEndian.PutUint32(d.last[at:], l)
		binary.LittleEndian.PutUint32(d.last[at+4:], r)
	}
}
