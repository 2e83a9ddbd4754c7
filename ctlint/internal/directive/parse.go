// Package directive reads //ct: comments and ties each to what it describes.
package directive

import (
	"errors"
	"fmt"
	"go/token"
	"regexp"
	"slices"
	"strings"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
)

// A verb is the word after "//ct:".
type verb string

const (
	secret     verb = "secret"
	public     verb = "public"
	varTime    verb = "vartime"
	declassify verb = "declassify"
	strict     verb = "strict"
	appends    verb = "appends"
	ignore     verb = "ignore"
	assume     verb = "assume"
)

// A comment is one well-formed directive.
type comment struct {
	verb   verb
	names  []string // of secret, public, appends and assume; the rule of ignore
	reason string   // of vartime, declassify, ignore and assume ... constant
}

// nearMiss matches what was meant as a directive, such as the "// ct:Secret"
// that gofmt makes of "//ct:Secret".
var nearMiss = regexp.MustCompile(`^(//|/\*)\s*(ct:\w|(?i:ct\s*:\s*(secret|public|vartime|declassify|strict|appends|ignore|assume)\b))`)

func firstWord(s string) (word, rest string) {
	word, rest, _ = strings.Cut(s, " ")
	return word, strings.TrimSpace(rest)
}

// parse reads the text of one comment. It returns nil, nil for ordinary prose.
func parse(text string) (*comment, error) {
	body, ok := strings.CutPrefix(text, "//ct:")
	if !ok {
		// A tab starts a code block in a doc comment, which may quote a directive.
		if !strings.HasPrefix(text, "//\t") && nearMiss.MatchString(text) {
			return nil, errors.New("malformed directive: write //ct:name, in lower case and with no space")
		}
		return nil, nil
	}
	body, _, _ = strings.Cut(strings.ReplaceAll(body, "\t", " "), " //") // a comment on the directive
	word, rest := firstWord(body)
	c := &comment{verb: verb(word)}
	switch c.verb {
	case secret, public:
		if rest == "" {
			break
		}
		for name := range strings.SplitSeq(rest, ",") {
			name = strings.TrimSpace(name)
			if name != "return" && !token.IsIdentifier(name) {
				return nil, fmt.Errorf("//ct:%s takes names separated by commas, not %q", word, rest)
			}
			c.names = append(c.names, name)
		}
	case varTime, declassify:
		if rest == "" {
			return nil, fmt.Errorf("//ct:%s needs a reason", word)
		}
		c.reason = rest
	case appends:
		if !token.IsIdentifier(rest) {
			return nil, errors.New("//ct:appends takes the name of one parameter")
		}
		c.names = []string{rest}
	case ignore:
		rule, reason := firstWord(rest)
		if !slices.Contains(ignorable, finding.Rule(rule)) {
			return nil, fmt.Errorf("//ct:ignore takes one of the rules %v, not %q", ignorable, rule)
		}
		if reason == "" {
			return nil, errors.New("//ct:ignore needs a reason")
		}
		c.names, c.reason = []string{rule}, reason
	case assume:
		name, claim := firstWord(rest)
		claim, c.reason = firstWord(claim)
		if c.names = []string{name}; !(claim == "secret" && c.reason == "" || claim == "constant" && c.reason != "") {
			return nil, errors.New("write //ct:assume NAME secret, or //ct:assume NAME constant REASON")
		}
	case strict:
		if rest != "" {
			return nil, errors.New("//ct:strict takes no argument")
		}
	default:
		return nil, fmt.Errorf("unknown directive %q", "//ct:"+word)
	}
	return c, nil
}
