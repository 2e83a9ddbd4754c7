package keys

import (
	"errors"
	"fmt"

	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/keys/internal/armor"
	"github.com/ctcrypto/ctcrypto/keys/internal/sshcrypt"
)

// maxBcryptRounds bounds the work that a file can ask for. ssh-keygen takes 16 or 24
// rounds, and guides to hardening it suggest 100 to 1000.
const maxBcryptRounds = 2048

var (
	errSSHHalfEncrypted = errors.New("keys: the OpenSSH private key is damaged: it names only one of a cipher and a key derivation")
	errSSHKDF           = errors.New("keys: the OpenSSH private key is encrypted with a key derivation other than bcrypt, which is not supported")
	errSSHBcrypt        = errors.New("keys: the OpenSSH private key is damaged: bcrypt needs a salt and at least one round")
	errSSHRounds        = fmt.Errorf("keys: the OpenSSH private key's bcrypt rounds are over the limit of %d; save it again with fewer", maxBcryptRounds)
	errSSHBlocks        = errors.New("keys: the OpenSSH private key is damaged: its ciphertext is not whole blocks")
)

// An sshEncryption says how the private section of a file is encrypted.
type sshEncryption struct {
	cipher *sshcrypt.Cipher // nil if it is not
	salt   []byte           //ct:public
	rounds int              //ct:public
}

// readSSHEncryption reads the names of the cipher and the KDF, and the KDF's options.
func readSSHEncryption(r *sshReader) (e sshEncryption) {
	cipher, kdf, options := r.string(), r.string(), &sshReader{rest: r.string()}
	switch plain := isSSHName(cipher, "none"); {
	case plain != isSSHName(kdf, "none"):
		r.fail(errSSHHalfEncrypted)
	case plain:
		return e
	case !isSSHName(kdf, "bcrypt"):
		r.fail(errSSHKDF)
	}
	if e.cipher = sshcrypt.Find(cipher); e.cipher == nil {
		r.fail(unsupportedSSHCipher(cipher))
	}
	salt, rounds := options.string(), options.length()
	switch {
	case options.end() != nil || len(salt) == 0 || rounds == 0:
		r.fail(errSSHBcrypt)
	case rounds > maxBcryptRounds:
		r.fail(errSSHRounds)
	}
	published := salt //ct:declassify the salt is published with the ciphertext
	e.salt, e.rounds = published, int(rounds)
	return e
}

// unsupportedSSHCipher names those that OpenSSH had before version 7.6.
func unsupportedSSHCipher(name []byte) error {
	found := "an unknown cipher"
	switch {
	case armor.HasPrefix(name, "arcfour"):
		found = "RC4"
	case armor.HasPrefix(name, "blowfish"):
		found = "Blowfish"
	case armor.HasPrefix(name, "cast128"):
		found = "CAST-128"
	}
	return fmt.Errorf("keys: the OpenSSH private key is encrypted with %s, which is not supported", found)
}

// readTag reads what follows the section, if anything does.
func (e sshEncryption) readTag(r *sshReader, section []byte) []byte {
	if e.cipher == nil {
		return nil
	}
	if len(section) == 0 || len(section)%e.cipher.BlockSize != 0 {
		r.fail(errSSHBlocks)
	}
	return r.bytes(uint32(e.cipher.TagSize))
}

// decrypt fills plain, which is as long as section.
func (e sshEncryption) decrypt(plain, section, tag, passphrase []byte) error {
	if passphrase == nil {
		return ErrMissingPassphrase
	}
	if !e.cipher.Open(plain, section, tag, passphrase, e.salt, e.rounds) {
		return ErrWrongPassphrase
	}
	// Where there is no tag, only the check numbers tell.
	if ct.EqualBytes(plain[:4], plain[4:8]) == 0 { //ct:declassify the verdict on the two check numbers
		return ErrWrongPassphrase
	}
	return nil
}
