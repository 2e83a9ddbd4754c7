// Package openssh implements chacha20-poly1305@openssh.com, the SSH packet
// cipher of draft-ietf-sshm-chacha20-poly1305. It is not the AEAD of RFC
// 8439, for which see package chacha20poly1305.
//
// A packet here is a binary packet of RFC 4253, section 6, without a MAC: a
// 4-byte big-endian length, and a body of that many bytes. The length counts
// neither itself nor the tag. A sealed packet is both parts encrypted, and
// then a tag over them.
//
// A receiver reads [LengthSize] bytes and passes them to
// [Cipher.DecryptLength], checks the result against its limit, reads that many
// bytes and [Overhead] more, and passes all that it read to [Cipher.Open].
//
// The rest is left to the transport:
//
//   - The body is not interpreted. SSH makes it a padding length, a payload and
//     padding, in a multiple of 8 bytes, but a peer that has the key can seal
//     any body, even an empty one.
//   - Each direction has a key of its own, and a sequence number must never be
//     used twice with one key. Rekey before it wraps: RFC 4253, section 9,
//     recommends doing so after each gigabyte or hour.
//   - Use strict key exchange, which resets the sequence numbers with each new
//     key. Without it an attacker can delete the first sealed packets of a
//     connection unnoticed (CVE-2023-48795, "Terrapin").
//
// Timing depends only on lengths, and on whether Open accepts.
//
//ct:strict
package openssh

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/ctcrypto/ctcrypto/chacha20/internal/chacha"
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/buffer"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

const (
	// KeySize is the size of a key in bytes.
	KeySize = 64

	// LengthSize is the size in bytes of the length that starts a packet.
	LengthSize = 4

	// Overhead is the size of the tag in bytes, and so how much longer a
	// packet is when sealed.
	Overhead = 16
)

var (
	errKeySize   = errors.New("openssh: key must be 64 bytes")
	errTruncated = errors.New("openssh: sealed packet is too short for a length and a tag")
	errOpen      = errors.New("openssh: packet authentication failed")
	errLength    = errors.New("openssh: packet does not start with the length of its body")
)

// A Cipher seals or opens the packets of one direction of a connection. Make
// one with [New]. It is safe for concurrent use, and its methods allocate
// nothing when dst has room.
type Cipher struct {
	// Two pointers keep the key from fmt, even in a Cipher held by value.
	key **[KeySize]byte //ct:secret
}

// New returns a Cipher for a 64-byte key, in the order in which the key
// exchange derives it (RFC 4253, section 7.2): the first half encrypts and
// authenticates, and the second encrypts the lengths.
func New(key []byte) (*Cipher, error) {
	if len(key) != KeySize {
		return nil, errKeySize
	}
	k := new([KeySize]byte)
	ct.WithDIT(func() { copy(k[:], key) })
	return &Cipher{&k}, nil
}

func (c *Cipher) getKey() *[KeySize]byte {
	if c.key == nil {
		panic("openssh: Cipher was not made by New")
	}
	return *c.key
}

// Format prints the same for every verb, keeping the key out of logs.
func (Cipher) Format(f fmt.State, _ rune) { io.WriteString(f, "openssh.Cipher") }

// Seal encrypts and authenticates packet under the sequence number seq, appends
// the len(packet) + [Overhead] bytes of the result to dst, and returns the
// longer slice. To seal in place, pass packet[:0] as dst.
//
// It panics if packet does not start with the length of its body, or if the
// output overlaps it other than exactly.
//
//ct:appends dst
func (c *Cipher) Seal(dst []byte, seq uint32, packet []byte) []byte {
	if len(packet) < LengthSize || !frames(binary.BigEndian.Uint32(packet), packet) {
		panic(errLength.Error())
	}
	n := len(packet)
	whole, out := buffer.Extend(dst, n+Overhead)
	buffer.CheckAEAD("openssh", out, packet, nil)

	ct.WithDIT(func() {
		var k keystream
		made := k.start(c.getKey(), seq, n-LengthSize)
		k.xor(out, packet, c.getKey(), made)
		k.tag((*[Overhead]byte)(out[n:]), out[:n])
	})
	return whole //ct:declassify a sealed packet is made to be sent
}

// DecryptLength returns the length of the body of the sealed packet that has
// the sequence number seq and starts with the given bytes. That many bytes
// follow them, and then the [Overhead] bytes of the tag.
//
// The length is not authenticated until [Cipher.Open] accepts the packet: an
// attacker can flip any of its bits. Bound it before converting it to an int,
// allocating or reading. OpenSSH allows 256 KiB, and RFC 4253, section 6.1,
// requires room for packets of 35,000 bytes.
func (c *Cipher) DecryptLength(seq uint32, encrypted [LengthSize]byte) uint32 {
	var nonce [chacha.NonceSize]byte
	setNonce(&nonce, seq)
	var length [LengthSize]byte
	kernel := backend.ChaCha20.Select()
	ct.WithDIT(func() { chacha.XOR(kernel, length[:], encrypted[:], lengthKey(c.getKey()), &nonce, 0, chacha.Rounds) })
	return binary.BigEndian.Uint32(length[:]) //ct:declassify the format's length, which says how much to read
}

// Open verifies a whole sealed packet, from the encrypted length to the tag,
// under the sequence number seq. It then appends the decrypted packet, length
// and body, to dst and returns the longer slice. To open in place, pass
// sealed[:0] as dst.
//
// If the packet is forged, truncated or out of sequence, or its length is not
// that of its body, Open returns nil and an error and has written nothing. The
// connection must then be closed.
//
// It panics if the output overlaps sealed other than exactly.
func (c *Cipher) Open(dst []byte, seq uint32, sealed []byte) ([]byte, error) {
	n := len(sealed) - Overhead
	if n < LengthSize {
		return nil, errTruncated
	}
	whole, out := buffer.Extend(dst, n)
	buffer.CheckAEAD("openssh", out, sealed, nil)

	var err error
	ct.WithDIT(func() { err = c.open(out, seq, sealed) })
	if err != nil {
		return nil, err
	}
	return whole, nil
}

// open fills out, which is shorter than sealed by the tag.
func (c *Cipher) open(out []byte, seq uint32, sealed []byte) error {
	n := len(out)
	var k keystream
	made := k.start(c.getKey(), seq, n-LengthSize)
	var tag [Overhead]byte
	k.tag(&tag, sealed[:n])
	//ct:declassify the caller learns whether the packet is authentic
	if ct.EqualTag(sealed[n:], &tag) == 0 {
		return errOpen
	}
	if !frames(k.xorLength(sealed), out) {
		return errLength
	}
	k.xor(out, sealed[:n], c.getKey(), made)
	return nil
}

// frames reports whether length is that of packet's body. A body that passes
// is under 4 GiB, so it cannot exhaust the block counter.
func frames(length uint32, packet []byte) bool {
	return uint64(length) == uint64(len(packet)-LengthSize) //ct:declassify the format's length
}
