package keys

import (
	"bytes"
	"encoding/base64"
	"errors"
	"slices"
	"strings"

	"github.com/ctcrypto/ctcrypto/keys/internal/armor"
)

var (
	errSSHLineBase64 = errors.New("keys: the OpenSSH public key is truncated, broken across lines, or not valid base64")
	errSSHLineType   = errors.New("keys: the OpenSSH public key is not of the type that its line names")
	errSSHLineMany   = errors.New("keys: found two different OpenSSH public keys; pass one line at a time")
	errSSHRevoked    = errors.New("keys: the OpenSSH public key is marked @revoked, so it must not be trusted")
	errSSHMarker     = errors.New("keys: the OpenSSH public key's line has a marker other than @cert-authority and @revoked")
)

// A key starts with the length of a short name, and so in base64 with this.
const sshBlobStart = "AAAA"

// sshNamePrefixes start the names of the algorithms, whether or not we have them.
var sshNamePrefixes = [...]string{"ssh-", sshECDSAPrefix, sshRSASHA2Prefix, "sk-"}

// hasSSHKeyTags looks for the name first: base64 has no hyphen, so its digits
// cannot sway the verdict.
func hasSSHKeyTags(text []byte) bool {
	for _, prefix := range sshNamePrefixes {
		if armor.Contains(text, prefix) {
			return armor.Contains(text, " "+sshBlobStart) || armor.Contains(text, "\t"+sshBlobStart)
		}
	}
	return false
}

// parseAuthorizedKey decodes the key in a .pub, authorized_keys or known_hosts
// file, as sshd(8) describes them, or in the form of RFC 4716. It skips options,
// hosts, comments and lines that hold no key, and refuses a revoked key.
// found says whether any line has the look of a key, valid or not.
func parseAuthorizedKey(text []byte) (key PublicKey, found bool, err error) {
	if !hasSSHKeyTags(text) && !hasRFC4716Begin(text) {
		return nil, false, nil // It may be a raw key, whose line ends would tell too much.
	}
	var first []byte
	for _, written := range findSSHKeys(text) {
		if written.refusal != nil {
			return nil, true, written.refusal
		}
		blob, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(written.encoded, "="))
		if err != nil {
			return nil, true, errSSHLineBase64
		}
		if key == nil || !bytes.Equal(blob, first) {
			next, err := parseSSHPublic(blob)
			if err != nil {
				return nil, true, err
			}
			if key != nil && !key.Equal(next) {
				return nil, true, errSSHLineMany
			}
			key, first = next, blob
		}
		r := sshReader{rest: blob}
		if written.algorithm != "" && sshKeyType(written.algorithm) != sshKeyType(string(r.string())) {
			return nil, true, errSSHLineType
		}
	}
	return key, key != nil, nil
}

// An sshKeyText is the middle of "[marker] [options or hosts] algorithm base64 [comment]",
// or the body of an RFC 4716 block, which has no algorithm beside it.
type sshKeyText struct {
	algorithm, encoded string
	refusal            error // in place of those
}

// findSSHKeys returns the keys of text as public data. Of the rest it reveals only
// the characters' classes: a line may be part of a private key that lost its boundaries.
func findSSHKeys(text []byte) (found []sshKeyText) {
	for lines := armor.Lines(text); len(lines) > 0; {
		switch fields := armor.Fields(lines[0]); {
		case len(fields) == 0 || armor.HasPrefix(fields[0], "#"):
		case hasRFC4716Begin(lines[0]) && !startsSSHKey(fields):
			var key sshKeyText
			key, lines = readRFC4716(lines)
			found = append(found, key)
			continue
		default:
			found = append(found, readSSHLine(fields, armor.Contains(lines[0], `\n`))...)
		}
		lines = lines[1:]
	}
	return found
}

// readSSHLine returns the key in a line's fields. What follows a key is a comment,
// unless lines were joined, with their breaks spelt out as in JSON.
func readSSHLine(fields [][]byte, joined bool) (found []sshKeyText) {
	var refusal error
	if isRevocation(fields[0]) || joined && slices.ContainsFunc(fields, isRevocation) {
		refusal = errSSHRevoked
	}
	if armor.HasPrefix(fields[0], "@") {
		if refusal == nil && !isSSHName(fields[0], "@cert-authority") {
			refusal = errSSHMarker
		}
		fields = fields[1:]
	}
	if len(fields) > 0 && !startsSSHKey(fields) {
		fields = fields[1:] // the options or the hosts
	}
	if refusal != nil && startsSSHKey(fields) {
		return []sshKeyText{{refusal: refusal}}
	}
	for ; startsSSHKey(fields); fields = fields[2:] {
		algorithm := fields[0] //ct:declassify a format's tag: the name of an algorithm
		encoded := fields[1]   //ct:declassify the public key is published
		found = append(found, sshKeyText{algorithm: string(algorithm), encoded: string(encoded)})
		if !joined {
			break
		}
	}
	return found
}

func isRevocation(field []byte) bool { return armor.HasPrefix(field, "@revoked") }

// startsSSHKey reports whether the first two fields look like an algorithm and its key.
func startsSSHKey(fields [][]byte) bool {
	for _, prefix := range sshNamePrefixes {
		if len(fields) >= 2 && armor.HasPrefix(fields[0], prefix) {
			return armor.HasPrefix(fields[1], sshBlobStart)
		}
	}
	return false
}
