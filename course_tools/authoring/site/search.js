// Fits Sphinx's search to the index that search.py makes.
splitQuery = (query) =>
  (query.match(/[\u3400-\u9fff]+|[\w\u00c0-\u03ff]+/g) ?? []).flatMap((word) =>
    /^[\u3400-\u9fff]{3}/.test(word) ? [...word.slice(1)].map((next, at) => word[at] + next) : word,
  );

// A section must have every term. Sphinx would let those of two characters go.
const searchTerms = Search.performTermsSearch;
Search.performTermsSearch = (terms, excluded) => {
  const having = [...terms].map((term) => searchTerms(new Set([term]), excluded));
  return searchTerms(terms, excluded).filter(([name]) =>
    having.every((results) => results.some(([other]) => other === name)),
  );
};

// A result starts with its page, title and anchor, and this hook sees each before it is shown.
Scorer.score = (result) => {
  const { titles, docnames } = Search._index;
  const [page, section] = result[0].split("#");
  result.splice(0, 3, page, titles[docnames.indexOf(result[0])], `#${section}`);
  return result[4];
};
