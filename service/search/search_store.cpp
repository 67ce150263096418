#include "service/search/search_store.hpp"

#include <algorithm>
#include <bit>

#include "service/battles/battle_index.hpp"

namespace riposte::store {
namespace {

/// A search takes this many blocks at a time: few, for a first page, yet enough that a rare filter asks seldom.
constexpr std::int64_t kWindowBlocks = 64;
constexpr std::int64_t kWindowWords = kWindowBlocks * kBlockWords;
constexpr std::int64_t kWindowBits = kWindowWords * kWordBits;

/// The filters that the index does not settle.
bool is_in_span_and_result(const BattleFilter& filter, const BattleRow& row) {
  if (row.created_at < filter.since.value_or(Time::min()) || row.created_at >= filter.until.value_or(Time::max()))
    return false;
  if (filter.result.empty()) return true;
  if (filter.result == "drew") return row.outcome == "draw";
  if (row.outcome != "party" && row.outcome != "enemy") return false;
  const bool wants_party = (row.outcome == "party") == (filter.result == "won");
  return row.side_ids[wants_party ? 0 : 1] == filter.participants.at(0);
}

/// The battles of one window that may still match.
class Candidates {
 public:
  /// Those from `first` to `last` that lie in the window.
  Candidates(Connection& db, std::int64_t window, std::int64_t first, std::int64_t last)
      : db_(db), first_word_(window * kWindowWords), first_block_(window * kWindowBlocks) {
    const auto from = [](std::int64_t bit) {
      return bit >= kWordBits ? 0 : ~std::uint64_t{0} << std::max<std::int64_t>(bit, 0);
    };
    for (std::int64_t i = 0; i < kWindowWords; ++i) {
      const std::int64_t start = (first_word_ + i) * kWordBits;
      words_[i] = from(first - start) & ~from(last + 1 - start);
    }
  }

  void keep_key(std::int64_t key) {
    if (!narrow()) return;
    Words found{};
    db_.each("SELECT word, bits FROM battle_keys WHERE key = $1 AND word >= $2 AND word < $3",
             {key, first_word_ + begin_, first_word_ + end_},
             [&](const Row& row) { found[row.integer(0) - first_word_] |= row.integer(1); });
    keep(found);
  }

  /// Learns which blocks are sealed, and drops those that lie outside the span.
  void keep_span(Time since, Time until) {
    if (!narrow()) return;
    db_.each("SELECT block, latest >= $3 AND earliest < $4 FROM battle_blocks WHERE block BETWEEN $1 AND $2",
             {low_block(), high_block(), since, until}, [&](const Row& row) {
               const std::int64_t block = row.integer(0) - first_block_;
               std::fill_n(&unsealed_[block * kBlockWords], kBlockWords, 0);
               if (row.integer(1) == 0) std::fill_n(&words_[block * kBlockWords], kBlockWords, 0);
             });
  }

  /// The bitmaps say nothing of these battles. Call it after `keep_span`.
  void doubt(const std::vector<std::int64_t>& seqs) {
    for (const std::int64_t seq : seqs) {
      const std::int64_t word = seq / kWordBits - first_word_;
      if (word >= 0 && word < kWindowWords) unsealed_[word] |= std::uint64_t{1} << (seq % kWordBits);
    }
  }

  /// Call it last.
  void keep_term(const std::string& term) {
    if (!narrow()) return;
    Words found = unsealed_;
    db_.each("SELECT block, bits FROM battle_terms WHERE term = $1 AND block BETWEEN $2 AND $3",
             {term, low_block(), high_block()}, [&](const Row& row) {
               std::int64_t word = (row.integer(0) - first_block_) * kBlockWords;
               for (const std::uint64_t bits : block_bits(row.blob(1))) found[word++] |= bits;
             });
    keep(found);
  }

  bool is_sealed(std::int64_t word) const { return unsealed_[word] == 0; }

  /// The rows of one word, oldest first.
  std::vector<BattleRow> rows(std::int64_t word) const {
    const std::uint64_t bits = words_[word];
    if (bits == 0) return {};
    const std::int64_t start = (first_word_ + word) * kWordBits;
    return select_battles(
        db_, "WHERE b.seq >= $1 AND b.seq < $2 AND ($3 >> CAST(b.seq % 64 AS INTEGER)) & 1 = 1 ORDER BY b.seq",
        {start + std::countr_zero(bits), start + kWordBits - std::countl_zero(bits), bits});
  }

 private:
  using Words = std::array<std::uint64_t, kWindowWords>;

  static Words all_set() {
    Words words;
    words.fill(~std::uint64_t{0});
    return words;
  }

  void keep(const Words& found) { std::ranges::transform(words_, found, words_.begin(), std::bit_and{}); }

  /// Moves the ends past empty words, and tells whether any candidate is left.
  bool narrow() {
    while (begin_ < end_ && words_[begin_] == 0) ++begin_;
    while (begin_ < end_ && words_[end_ - 1] == 0) --end_;
    return begin_ < end_;
  }
  std::int64_t low_block() const { return first_block_ + begin_ / kBlockWords; }
  std::int64_t high_block() const { return first_block_ + (end_ - 1) / kBlockWords; }

  Connection& db_;
  std::int64_t first_word_;
  std::int64_t first_block_;
  Words words_{};
  Words unsealed_ = all_set();
  std::int64_t begin_ = 0;
  std::int64_t end_ = kWindowWords;
};

class Search {
 public:
  using Visitor = std::function<void(BattleRow&)>;

  Search(Connection& db, const BattleFilter& filter, const BattleRange& range)
      : db_(db),
        filter_(filter),
        keys_(keys_of(filter)),
        terms_(terms_of(filter)),
        since_(filter.since.value_or(Time::min())),
        until_(filter.until.value_or(Time::max())),
        range_(range) {}

  /// Gives the number of battles that it showed.
  std::int64_t run(const Visitor& visit) {
    const std::int64_t newest = last_battle_seq(db_);
    if (range_.after >= newest || range_.before <= 1) return 0;
    const std::int64_t first = std::max(range_.after + 1, db_.integer("SELECT min(seq) FROM battles").value_or(0));
    const std::int64_t last = std::min(range_.before - 1, newest);
    const auto stale = terms_.empty() ? std::vector<std::int64_t>{} : battles_with_stale_terms(db_);
    in_order(first / kWindowBits, last / kWindowBits + 1, [&](std::int64_t window) {
      Candidates candidates{db_, window, first, last};
      for (const std::int64_t key : keys_) candidates.keep_key(key);
      candidates.keep_span(since_, until_);
      candidates.doubt(stale);
      for (const std::string& term : terms_) candidates.keep_term(term);
      in_order(0, kWindowWords, [&](std::int64_t word) { show(candidates, word, visit); });
    });
    return shown_;
  }

 private:
  /// Calls `step` for each number from `begin` to before `end`, in the search's direction, until it has enough.
  void in_order(std::int64_t begin, std::int64_t end, const auto& step) const {
    for (std::int64_t i = 0; i < end - begin && shown_ < range_.limit; ++i) {
      step(range_.oldest_first ? begin + i : end - 1 - i);
    }
  }

  void show(const Candidates& candidates, std::int64_t word, const Visitor& visit) {
    std::vector<BattleRow> rows = candidates.rows(word);
    const bool has_terms = terms_.empty() || candidates.is_sealed(word);
    in_order(0, std::ssize(rows), [&](std::int64_t i) {
      BattleRow& row = rows[i];
      if (!is_in_span_and_result(filter_, row)) return;
      if (!has_terms && !std::ranges::includes(terms_of(row), terms_)) return;
      ++shown_;
      visit(row);
    });
  }

  Connection& db_;
  const BattleFilter& filter_;
  std::vector<std::int64_t> keys_;
  std::vector<std::string> terms_;
  Time since_;
  Time until_;
  BattleRange range_;
  std::int64_t shown_ = 0;
};

}  // namespace

std::int64_t last_battle_seq(Connection& db) { return db.integer("SELECT max(seq) FROM battles").value_or(0); }

bool matches(const BattleFilter& filter, const BattleRow& row) {
  const std::vector<std::int64_t> keys = keys_of(row);
  const auto has_key = [&](std::int64_t key) { return std::ranges::binary_search(keys, key); };
  return std::ranges::all_of(keys_of(filter), has_key) && std::ranges::includes(terms_of(row), terms_of(filter)) &&
         is_in_span_and_result(filter, row);
}

std::vector<BattleRow> search_battles(Connection& db, const BattleFilter& filter, const BattleRange& range) {
  std::vector<BattleRow> rows;
  Search{db, filter, range}.run([&](BattleRow& row) { rows.push_back(std::move(row)); });
  return rows;
}

std::int64_t count_battles(Connection& db, const BattleFilter& filter, const BattleRange& range) {
  return Search{db, filter, range}.run([](const BattleRow& /*row*/) {});
}

}  // namespace riposte::store
