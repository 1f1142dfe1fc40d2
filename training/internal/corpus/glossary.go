package corpus

import (
	"fmt"
	"slices"
	"strings"

	"reword/training/internal/textfile"
)

// BundledGlossary returns the model-written glossary that comes with Reword for a task, or "".
func BundledGlossary(task string) string {
	data, _ := bundled.ReadFile("bundled/" + task + "-glossary.tsv")
	return string(data)
}

// ReadGlossary reads rows of an entry and its replacements, and returns them spelled as in a bundled glossary.
func ReadGlossary(path string) (string, error) {
	const longestEntry = 6
	rows, err := textfile.Rows(path, 2)
	var text strings.Builder
	for n, row := range rows {
		replacements := strings.Split(row[1], "|")
		for i := range replacements {
			replacements[i] = Plain(replacements[i])
		}
		if words := len(strings.Fields(row[0])); words == 0 || words > longestEntry || slices.Contains(replacements, "") {
			return "", fmt.Errorf("%s: row %d needs an entry of 1 to %d words, and no empty replacement; write - to drop a word", path, n+1, longestEntry)
		}
		text.WriteString(strings.ToLower(Plain(row[0])) + "\t" + strings.Join(replacements, "|") + "\n")
	}
	return text.String(), err
}
