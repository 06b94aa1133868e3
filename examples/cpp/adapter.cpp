// An aoiviz adapter round a grid of cells. See docs/servers.md.
//
//   g++ -std=c++17 -o adapter examples/cpp/adapter.cpp
//   aoiviz fuzz --server ./adapter
//   aoiviz fuzz --server './adapter --bug edge'
//
// The code is correct, unless --bug switches on one of the classic bugs that are planted in it.
#include <cmath>
#include <iostream>
#include <map>
#include <set>
#include <string>
#include <vector>

const std::set<std::string> bugs = {"coincident", "crash", "crossing", "crowd",  "despawn", "edge",
                                    "jump",       "negative", "radius",   "reuse", "still"};
std::string bug;

constexpr double kEnter = 50, kLeave = 55, kCell = 35;  // metres

using Id = std::string;  // as JSON, with its quotes
using Cell = std::pair<long, long>;

struct Entity {
  double x = 0, y = 0;
  bool player = false;
  bool moved = true;  // on this tick
  std::set<Id> seen;
};

void emit(const char* event, const Id& observer, const Id& subject) {
  std::cout << R"({"event":")" << event << R"(","observer":)" << observer << R"(,"subject":)" << subject << "}\n";
}

Cell cellOf(double x, double y) { return {std::lround(std::floor(x / kCell)), std::lround(std::floor(y / kCell))}; }

class Aoi {
 public:
  void move(const Id& id, double x, double y, bool player) {
    auto [it, added] = entities_.try_emplace(id);
    Entity& e = it->second;
    // Bug: an id that is used again inherits the visible set of the entity that had it before.
    if (added && bug == "reuse") e.seen = removed_[id];
    e.moved = added || x != e.x || y != e.y;
    crossed_ = crossed_ || added || cellOf(x, y) != cellOf(e.x, e.y);
    e.x = x;
    e.y = y;
    e.player = player;
  }

  void remove(const Id& id) {
    if (bug == "reuse") removed_[id] = entities_.at(id).seen;
    entities_.erase(id);
    // Bug: the visible sets still refer to the entity, so the next tick looks it up and throws.
    if (bug == "crash") return;
    for (auto& [observer, o] : entities_) {
      // Bug: the players are not told that the entity has gone.
      if (o.seen.erase(id) > 0 && bug != "despawn") emit("leave", observer, id);
    }
  }

  void tick() {
    // Bug: nothing is checked until some entity enters another cell.
    if (bug == "crossing" && !crossed_) return;
    crossed_ = false;
    grid_.clear();
    for (const auto& [id, e] : entities_) insert(id, e);
    for (auto& [id, e] : entities_) {
      // Bug: a player that stands still does not notice the entities that move.
      if (bug != "still" || e.moved) update(id, e);
    }
  }

 private:
  void insert(const Id& id, const Entity& e) {
    // Bug: a map from -300 to 300 gets 600 / 35 = 17 cells, which leaves out its last 5 m.
    if (bug == "edge" && std::max(e.x, e.y) >= -300 + 17 * kCell) return;
    // Bug: a cast rounds towards zero, so a negative coordinate goes in the wrong cell.
    auto& cell = grid_[bug == "negative" ? Cell(long(e.x / kCell), long(e.y / kCell)) : cellOf(e.x, e.y)];
    // Bug: a cell is an array of 16, and drops the rest.
    if (bug != "crowd" || cell.size() < 16) cell.push_back(id);
  }

  static bool within(const Entity& o, const Entity& s, double radius) {
    double squared = (s.x - o.x) * (s.x - o.x) + (s.y - o.y) * (s.y - o.y);
    // Bug: a distance of zero is taken to mean the observer itself.
    if (bug == "coincident" && squared == 0) return false;
    // Bug: the radius itself is left out.
    return bug == "radius" ? squared < radius * radius : squared <= radius * radius;
  }

  void update(const Id& id, Entity& o) {
    for (const Id& subject : std::set<Id>(o.seen)) {
      const Entity& s = entities_.at(subject);
      // Bug: only the nearby cells are searched for leavers, so an entity that jumps far away never leaves.
      if (bug == "jump" && !within(o, s, kLeave + 2 * kCell)) continue;
      if (o.player && within(o, s, kLeave)) continue;
      o.seen.erase(subject);
      emit("leave", id, subject);
    }
    if (!o.player) return;
    auto [x0, y0] = cellOf(o.x - kEnter, o.y - kEnter);
    auto [x1, y1] = cellOf(o.x + kEnter, o.y + kEnter);
    for (long x = x0; x <= x1; x++) {
      for (long y = y0; y <= y1; y++) {
        for (const Id& subject : grid_[{x, y}]) {
          if (subject != id && within(o, entities_.at(subject), kEnter) && o.seen.insert(subject).second) emit("enter", id, subject);
        }
      }
    }
  }

  std::map<Id, Entity> entities_;
  std::map<Cell, std::vector<Id>> grid_;
  std::map<Id, std::set<Id>> removed_;  // only for the bug "reuse"
  bool crossed_ = false;                // only for the bug "crossing"
};

// field returns the JSON text of a value in one of aoiviz's rows, or "". The rows are flat and
// have no spaces, so this example needs no JSON library.
std::string field(const std::string& row, const std::string& key) {
  size_t start = row.find('"' + key + "\":");
  if (start == std::string::npos) return "";
  start += key.size() + 3;
  if (row[start] != '"') return row.substr(start, row.find_first_of(",}", start) - start);
  size_t end = start + 1;
  while (row[end] != '"') end += row[end] == '\\' ? 2 : 1;
  return row.substr(start, end + 1 - start);
}

int main(int argc, char** argv) {
  if (argc == 3 && argv[1] == std::string("--bug") && bugs.count(argv[2]) > 0) {
    bug = argv[2];
  } else if (argc > 1) {
    std::cerr << "usage: adapter [--bug NAME], where NAME is one of:";
    for (const auto& name : bugs) std::cerr << ' ' << name;
    std::cerr << '\n';
    return 2;
  }

  std::ios::sync_with_stdio(false);
  Aoi aoi;
  for (std::string row; std::getline(std::cin, row);) {
    std::string event = field(row, "event");
    if (event.empty()) {
      aoi.move(field(row, "id"), std::stod(field(row, "x")), std::stod(field(row, "y")), field(row, "player") == "true");
    } else if (event == R"("despawn")") {
      aoi.remove(field(row, "id"));
    } else if (event == R"("end")") {
      aoi.tick();
      std::cout << R"({"event":"end"})" << std::endl;
    }
  }
}
