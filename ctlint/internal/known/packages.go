package known

import (
	"strings"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/model"
)

// Closed reports whether the source of a package is left unread, as long as it
// has no directive. Handing a secret to one of its functions is a finding,
// unless the table says otherwise.
func Closed(path string) bool {
	for !open[path] {
		if closed[path] {
			return true
		}
		i := strings.LastIndexByte(path, '/')
		if i < 0 {
			break
		}
		path = path[:i]
	}
	return false
}

// closed holds the roots of trees that take variable time throughout, that work
// behind the type system's back, or that the table describes.
var closed = set(`context crypto database debug encoding/asn1 encoding/base32 encoding/base64 encoding/gob
	encoding/hex encoding/json encoding/pem encoding/xml fmt go html internal iter log math/big math/rand
	net os reflect regexp runtime strconv sync/atomic syscall testing text time unique vendor weak`)

// open holds the exceptions: the helpers that the standard library's own
// primitives call, so that those can be annotated and checked too.
var open = set(`internal/byteorder crypto/internal/fips140deps/byteorder
	crypto/internal/fips140/alias crypto/internal/fips140/subtle`)

// outlets holds the packages that take data out of the program. Their
// functions may leak any argument but hand none back, so the reply to a request
// that carries a MAC is not itself a MAC.
var outlets = set(`database/sql log log/slog log/syslog net net/http net/http/httptest net/rpc
	net/smtp net/textproto os os/exec syscall testing golang.org/x/crypto/ssh`)

// maxArgs is more than any function in an outlet takes.
const maxArgs = 24

var outlet = func() *model.Model {
	m := &model.Model{Callbacks: true}
	leaks(finding.Unfollowed, model.All(maxArgs)...)(m)
	return m
}()
