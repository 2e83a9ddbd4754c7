package main

import (
	"bytes"
	"crypto"
	"crypto/rsa"
	"crypto/sha256"
	"crypto/x509"
	"encoding/asn1"
	"encoding/pem"
	"fmt"
	"math/big"
	"os"
	"slices"
)

func init() { register(rsaVectors) }

// Private operations are slow, so few records have one. The sizes are those
// with kernels of their own, and their neighbours.
func rsaVectors() {
	writeSet("rsa-pkcs1-sign", rsaPKCS1Signatures)
	writeSet("rsa-pkcs1-verify", rsaPKCS1Forgeries)
	writeSet("rsa-pss-sign", rsaPSSSignatures)
	writeSet("rsa-pss-verify", rsaPSSForgeries)
	writeSet("rsa-oaep", rsaOAEPCiphertexts)
	writeSet("rsa-pkcs1-encrypt", rsaPKCS1Ciphertexts)
}

// An rsaKey holds a test key as Go's type, and as the numbers that the records
// publish.
type rsaKey struct {
	*rsa.PrivateKey
	d, p, q *big.Int
}

// readRSAKey reads one of package rsa's test keys.
func readRSAKey(bits int) rsaKey {
	block, _ := pem.Decode(must(os.ReadFile(fmt.Sprintf("../../rsa/testdata/rsa%d.pem", bits))))
	var numbers []*big.Int // version, n, e, d, p, q and the CRT values
	must(asn1.Unmarshal(block.Bytes, &numbers))
	return rsaKey{must(x509.ParsePKCS1PrivateKey(block.Bytes)), numbers[3], numbers[4], numbers[5]}
}

func (k rsaKey) public(rest ...field) []field {
	e := big.NewInt(int64(k.E))
	return append([]field{plainField("bits", k.N.BitLen()), hexField("n", k.N.Bytes()), hexField("e", e.Bytes())}, rest...)
}

func (k rsaKey) private(rest ...field) []field {
	return append(k.public(hexField("d", k.d.Bytes()), hexField("p", k.p.Bytes()), hexField("q", k.q.Bytes())), rest...)
}

func (k rsaKey) power(x []byte, exponent *big.Int) []byte {
	return new(big.Int).Exp(new(big.Int).SetBytes(x), exponent, k.N).FillBytes(make([]byte, k.Size()))
}

func (k rsaKey) rawPublic(x []byte) []byte  { return k.power(x, big.NewInt(int64(k.E))) }
func (k rsaKey) rawPrivate(x []byte) []byte { return k.power(x, k.d) }

// An rsaMessage is signed with SHA-256.
type rsaMessage []byte

func (m rsaMessage) digest() []byte {
	digest := sha256.Sum256(m)
	return digest[:]
}

func (m rsaMessage) fields(sig []byte, rest ...field) []field {
	return append([]field{plainField("hash", "SHA-256"), hexField("msg", m), hexField("sig", sig)}, rest...)
}

func (k rsaKey) signPKCS1(m rsaMessage) []byte {
	return must(rsa.SignPKCS1v15(nil, k.PrivateKey, crypto.SHA256, m.digest()))
}

// encodePSS follows RFC 8017, section 9.1.1, since crypto/rsa cannot be asked
// for an empty salt. The result is as long as the modulus.
func (k rsaKey) encodePSS(m rsaMessage, salt []byte) []byte {
	bits := k.N.BitLen() - 1
	size := (bits + 7) / 8
	h := rsaMessage(slices.Concat(make([]byte, 8), m.digest(), salt)).digest()
	db := slices.Concat(make([]byte, size-len(salt)-len(h)-2), []byte{1}, salt)
	for i := range db {
		db[i] ^= rsaMessage(slices.Concat(h, []byte{0, 0, 0, byte(i / len(h))})).digest()[i%len(h)]
	}
	db[0] &= 0xff >> (8*size - bits)
	return slices.Concat(make([]byte, k.Size()-size), db, h, []byte{0xbc})
}

func rsaPKCS1Signatures(s *set) {
	for _, bits := range []int{4096, 3072, 2048} {
		k, m := readRSAKey(bits), rsaMessage(s.bytes(16))
		s.add(fmt.Sprintf("%d bits", bits), k.private(m.fields(k.signPKCS1(m))...)...)
	}
}

func rsaPSSSignatures(s *set) {
	for _, c := range []struct{ bits, salt int }{{2047, 0}, {2047, 222}, {2049, 222}, {2049, 32}} {
		k, m, salt := readRSAKey(c.bits), rsaMessage(s.bytes(16)), s.bytes(c.salt)
		sig := k.rawPrivate(k.encodePSS(m, salt))
		s.add(fmt.Sprintf("%d bits, salt of %d bytes", c.bits, c.salt), k.private(m.fields(sig, hexField("salt", salt))...)...)
	}
}

// An rsaFlip spoils an encoded message. A negative place counts from its end.
type rsaFlip struct {
	what  string
	place int
	bits  byte
}

// addRSAForgeries adds a signature that starts with a zero byte, other ways to
// write its value, and a signature of each spoilt encoding.
func (s *set) addRSAForgeries(k rsaKey, encode func(rsaMessage) []byte, flips []rsaFlip, rest ...field) {
	var m rsaMessage
	add := func(what string, sig []byte, valid bool) {
		s.add(fmt.Sprintf("%d bits, %s", k.N.BitLen(), what), append(k.public(m.fields(sig, rest...)...), plainField("valid", valid))...)
	}
	for _, flip := range flips {
		for {
			m = s.bytes(16)
			em := encode(m)
			em[(flip.place+len(em))%len(em)] ^= flip.bits
			if new(big.Int).SetBytes(em).Cmp(k.N) < 0 {
				add(flip.what, k.rawPrivate(em), false)
				break
			}
		}
	}
	sig := []byte{1}
	for sig[0] != 0 {
		m = s.bytes(16)
		sig = k.rawPrivate(encode(m))
	}
	add("a byte short", sig[1:], false)
	add("a byte long", append([]byte{0}, sig...), false)
	add("plus n", new(big.Int).Add(new(big.Int).SetBytes(sig), k.N).Bytes(), false)
	add("a leading zero", sig, true)
}

func rsaPKCS1Forgeries(s *set) {
	k := readRSAKey(2049)
	s.addRSAForgeries(k, func(m rsaMessage) []byte { return k.rawPublic(k.signPKCS1(m)) }, []rsaFlip{
		{"first byte 01", 0, 1}, {"block type 02", 1, 3}, {"padding with fe", 100, 1},
		{"no separator", -52, 0xff}, {"another hash's identifier", -37, 2}, {"another digest", -1, 1},
	})
}

func rsaPSSForgeries(s *set) {
	for _, c := range []struct {
		bits  int
		flips []rsaFlip
	}{
		{2047, []rsaFlip{{"a bit beyond the encoding", 0, 0x40}}},
		{2049, []rsaFlip{
			{"a byte beyond the encoding", 0, 1}, {"padding with 02", 100, 2}, {"separator 03", -66, 2},
			{"another salt", -34, 1}, {"trailer bd", -1, 1},
		}},
	} {
		k := readRSAKey(c.bits)
		s.addRSAForgeries(k, func(m rsaMessage) []byte { return k.encodePSS(m, s.bytes(32)) }, c.flips, plainField("salt_len", 32))
	}
}

func rsaOAEPCiphertexts(s *set) {
	for _, c := range []struct {
		bits, size int
		hash, mgf  crypto.Hash
	}{{2049, 0, crypto.SHA512, crypto.SHA512}, {2048, 190, crypto.SHA256, crypto.SHA1}} {
		k, msg, seed := readRSAKey(c.bits), s.bytes(c.size), s.bytes(c.hash.Size())
		opts := &rsa.OAEPOptions{Hash: c.hash, MGFHash: c.mgf, Label: s.bytes(8)}
		ciphertext := must(rsa.EncryptOAEPWithOptions(bytes.NewReader(seed), &k.PublicKey, msg, opts))
		s.add(fmt.Sprintf("%d bits, message of %d bytes", c.bits, c.size), k.private(
			plainField("hash", c.hash.String()), plainField("mgf_hash", c.mgf.String()), hexField("label", opts.Label),
			hexField("plaintext", msg), hexField("seed", seed), hexField("ciphertext", ciphertext))...)
	}
}

func rsaPKCS1Ciphertexts(s *set) {
	k := readRSAKey(2048)
	for _, size := range []int{0, k.Size() - 11} {
		msg := s.bytes(size)
		padding := bytes.ReplaceAll(s.bytes(k.Size()-3-size), []byte{0}, []byte{1})
		ciphertext := k.rawPublic(slices.Concat([]byte{0, 2}, padding, []byte{0}, msg))
		s.add(fmt.Sprintf("2048 bits, message of %d bytes", size), k.private(
			hexField("plaintext", msg), hexField("seed", padding), hexField("ciphertext", ciphertext))...)
	}
}
