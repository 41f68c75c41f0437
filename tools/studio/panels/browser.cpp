#include "browser.h"

#include "bridge.h"

#include <imgui_internal.h>

#include <cstdio>

constexpr float indent = 12, arrow_width = 18, thumbnail_side = 36;

static void ask_for_new(Studio *studio, PathQuestion &new_file, const char *folder,
                        const char *name) {
    Path wanted, path;
    DioError error;
    path_format(&wanted, "%s/%s", folder, name);
    if (studio_check(studio, path_find_free(studio->root, wanted.text, &path, &error), &error))
        ask_for_path(studio, new_file, path.text);
}

static void ask_for_scene(Studio *studio, PathQuestion &new_file, const char *folder = nullptr) {
    ask_for_new(studio, new_file, folder ? folder : "scenes", "scene.dioscene");
}

static void ask_for_effect(Studio *studio, PathQuestion &new_file, const char *folder = nullptr) {
    ask_for_new(studio, new_file, folder ? folder : "effects", "effect.diofx");
}

void new_file_items(Studio *studio, PathQuestion &new_file, const char *folder) {
    if (menu_item("New Scene...")) ask_for_scene(studio, new_file, folder);
    if (menu_item("New Effect...")) ask_for_effect(studio, new_file, folder);
}

void show_new_file_dialog(Studio *studio, PathQuestion &new_file) {
    const char *title = strcmp(new_file.ending, ".diofx") == 0 ? "New effect" : "New scene";
    if (const char *path = show_path_question(studio, new_file, title, "Create"))
        browser_make_file(studio->browser, path);
}

static void draw_text(ImVec2 start, float right, ImU32 color, const char *text) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::RenderTextEllipsis(ImGui::GetWindowDrawList(), ImVec2(floorf(start.x), floorf(start.y)),
                              ImVec2(right, start.y + ImGui::GetTextLineHeight()), right, right,
                              label_of(text).chars, nullptr, nullptr);
    ImGui::PopStyleColor();
}

static const char *sign_for(const DioProjectEntry &entry) {
    if (entry.error) return "\u26A0";
    if (entry.kind == DIO_ENTRY_FONT) return "Aa";
    return entry.kind == DIO_ENTRY_CLIP || entry.kind == DIO_ENTRY_SOUND ? "\u25B6" : "\u25C7";
}

static void draw_thumbnail(const DioProjectEntry &entry, DioAsset image, ImVec2 least) {
    ImDrawList *list = ImGui::GetWindowDrawList();
    float side = floorf(points(thumbnail_side));
    least = ImFloor(least);
    ImVec2 most(least.x + side, least.y + side);
    if (image.id) {
        list->AddImageRounded(texture_of(image), least, most, ImVec2(0, 0), ImVec2(1, 1),
                              IM_COL32_WHITE, points(3));
        char name[512];
        snprintf(name, sizeof name, "thumbnail: %s", entry.path);
        place_at(least, most, name);
        return;
    }
    list->AddRectFilled(least, most, ImGui::GetColorU32(ImGuiCol_FrameBg), points(3));
    ImGui::PushStyleColor(ImGuiCol_Text, entry.error ? color_error : color_quiet);
    ImGui::RenderTextClipped(least, most, sign_for(entry), nullptr, nullptr, ImVec2(0.5f, 0.5f));
    ImGui::PopStyleColor();
}

static void describe(const Studio *studio, const DioProjectEntry &entry,
                     const Thumbnail *thumbnail) {
    if (!ImGui::IsItemHovered() || ImGui::IsAnyMouseDown() || GImGui->HoveredIdTimer < 0.6f) return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(points(340));
    if (thumbnail && thumbnail->image.id)
        ImGui::Image(texture_of(thumbnail->image),
                     ImVec2(points(PORTRAIT_SIDE), points(PORTRAIT_SIDE)));
    ImGui::TextUnformatted(entry.path);
    if (entry.source)
        ImGui::TextDisabled("Made from %s by the import", file_name_of(entry.source->path));
    if (entry.error)
        paragraph(studio_short_path(studio, entry.error->message), color_error);
    else if (thumbnail && thumbnail->problem)
        ImGui::TextDisabled("No picture: %s", thumbnail->problem);
    if (KINDS_PLACEABLE >> entry.kind & 1)
        ImGui::TextDisabled("Click to open it, or drag it into a scene.");
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

static void offer_drag(const DioProjectEntry &entry, DioAsset image) {
    if (!ImGui::BeginDragDropSource(ImGuiDragDropFlags_SourceNoHoldToOpenOthers)) return;
    ImGui::SetDragDropPayload(dragged_asset, entry.full_path, strlen(entry.full_path) + 1);
    if (image.id) {
        ImGui::Image(texture_of(image), ImVec2(ImGui::GetFontSize(), ImGui::GetFontSize()));
        ImGui::SameLine();
    }
    ImGui::TextUnformatted(file_name_of(entry.path));
    ImGui::EndDragDropSource();
}

static void show_asset_menu(Studio *studio, const DioProjectEntry &entry) {
    if (!ImGui::BeginPopupContextItem("menu")) return;
    if (menu_item("Open")) studio_open(studio, entry.full_path);
    if (entry.kind == DIO_ENTRY_SOURCE && menu_item("Import Again"))
        content_reimport_by_hand(studio->content, entry.full_path);
    if (menu_item("Copy Path")) ImGui::SetClipboardText(entry.path);
    ImGui::EndPopup();
}

// The row's button is the last item. `least` is where its thumbnail's column starts.
static void fill_asset(Browser *browser, const Row &row, ImVec2 least, ImVec2 most) {
    const DioProjectEntry &entry = *row.entry;
    const Thumbnail *thumbnail = thumbnails_get(&browser->thumbnails, &entry);
    DioAsset image = thumbnail ? thumbnail->image : DioAsset{};
    float middle = (least.y + most.y) / 2, left = least.x + points(thumbnail_side + 7);
    draw_thumbnail(entry, image, ImVec2(least.x, middle - points(thumbnail_side / 2)));
    draw_text(ImVec2(left, middle - ImGui::GetTextLineHeight() - points(1)), most.x,
              ImGui::GetColorU32(ImGuiCol_Text), file_name_of(entry.path));
    int folder = static_cast<int>(file_name_of(entry.path) - entry.path) - 1;
    bool tells_folder = browser->search[0] && !entry.source && folder > 0;
    char detail[512];
    snprintf(detail, sizeof detail, "%s%s%.*s",
             entry.error ? "Import failed" : entry_kind_name(&entry), tells_folder ? " in " : "",
             tells_folder ? folder : 0, entry.path);
    draw_text(ImVec2(left, middle + points(1)), most.x, entry.error ? color_error : color_quiet,
              detail);
    place("asset: %s", entry.path);
    if (entry.error || entry.source)
        place("%s: %s", entry.error ? "failed" : "generated", entry.path);
    describe(browser->studio, entry, thumbnail);
    offer_drag(entry, image);
    show_asset_menu(browser->studio, entry);
}

static void fill_folder(Studio *studio, PathQuestion &new_file, const Row &row, ImVec2 least,
                        ImVec2 most) {
    Path folder;
    path_format(&folder, "%.*s", row.folder_length, row.entry->path);
    draw_text(ImVec2(least.x, (least.y + most.y - ImGui::GetTextLineHeight()) / 2), most.x,
              row.has_failure && !row.is_open ? color_error : ImGui::GetColorU32(ImGuiCol_Text),
              file_name_of(folder.text));
    place("folder: %.480s", folder.text);
    if (!ImGui::BeginPopupContextItem("menu")) return;
    new_file_items(studio, new_file, folder.text);
    ImGui::EndPopup();
}

static void draw_arrow(const Row &row, ImVec2 least, ImVec2 most) {
    constexpr float scale = 0.7f;
    ImVec2 start(least.x + (most.x - least.x - ImGui::GetFontSize()) / 2,
                 (least.y + most.y - ImGui::GetFontSize() * scale) / 2);
    ImGui::RenderArrow(ImGui::GetWindowDrawList(), start, color_quiet,
                       row.is_open ? ImGuiDir_Down : ImGuiDir_Right, scale);
    char name[512];
    snprintf(name, sizeof name, "products: %s", row.entry->path);
    if (!row.folder_length) place_at(least, most, name);
}

static void show_row(Browser *browser, PathQuestion &new_file, const Row &row) {
    Studio *studio = browser->studio;
    const char *path = row.entry->path;
    ImGui::PushID(
        path, path + (row.folder_length ? static_cast<size_t>(row.folder_length) : strlen(path)));
    ImGui::SetCursorPos(ImVec2(0, floorf(points(static_cast<float>(row.top)))));
    // A press that has become a drag is no click, even if it ends on the row.
    bool is_clicked =
        ImGui::InvisibleButton("row", ImVec2(fmaxf(ImGui::GetContentRegionAvail().x, 1),
                                             floorf(points(static_cast<float>(row.height))))) &&
        !ImGui::GetDragDropPayload();
    ImVec2 least = ImGui::GetItemRectMin(), most = ImGui::GetItemRectMax();
    bool is_selected = !row.folder_length && studio->active &&
                       strcmp(studio->active->path, row.entry->full_path) == 0;
    if (is_selected || ImGui::IsItemHovered()) {
        ImGui::GetWindowDrawList()->AddRectFilled(
            least, most,
            ImGui::GetColorU32(is_selected ? ImGuiCol_HeaderHovered : ImGuiCol_FrameBg), points(3));
    }
    if (is_selected) place("selected: %s", path);
    least.x += fminf(points(indent) * static_cast<float>(row.depth), (most.x - least.x) / 3);
    ImVec2 after_arrow(least.x + points(arrow_width), least.y);
    if (row.can_open) draw_arrow(row, least, ImVec2(after_arrow.x, most.y));
    if (row.folder_length)
        fill_folder(studio, new_file, row, after_arrow, most);
    else
        fill_asset(browser, row, after_arrow, most);
    if (is_clicked && row.can_open &&
        (row.folder_length || ImGui::GetMousePos().x < after_arrow.x)) {
        rows_toggle(&browser->rows, &row);
        browser->is_outdated = true;
    } else if (is_clicked) {
        studio_open(studio, row.entry->full_path);
    }
    ImGui::PopID();
}

static void scroll_to(const Row &row) {
    float top = points(static_cast<float>(row.top)), room = ImGui::GetWindowHeight();
    if (top < ImGui::GetScrollY() ||
        top + points(static_cast<float>(row.height)) > ImGui::GetScrollY() + room)
        ImGui::SetScrollY(fmaxf(top - room / 2, 0));
}

static void show_rows(Browser *browser, PathQuestion &new_file) {
    const Rows &rows = browser->rows;
    if (browser->row_to_show >= 0) scroll_to(rows.items[browser->row_to_show]);
    browser->row_to_show = -1;
    float top = ImGui::GetScrollY() / points(1),
          bottom = top + ImGui::GetWindowHeight() / points(1);
    for (int i = rows_index_at(&rows, static_cast<int>(top));
         i < rows.count && static_cast<float>(rows.items[i].top) < bottom; i++)
        show_row(browser, new_file, rows.items[i]);
    ImGui::SetCursorPos(ImVec2(0, points(static_cast<float>(rows.height))));
    if (rows.count > 0) return;
    paragraph(!content_project(browser->studio->content) ? "Looking through the project..."
              : browser->search[0]
                  ? "Nothing matches."
                  : "This project is empty.\n\nDrop a model on this window, or put files in the "
                    "project's folder.",
              color_quiet);
}

static bool show_search(Browser *browser) {
    if (shortcut(DIO_KEY_F, with_control)) ImGui::SetKeyboardFocusHere();
    bool has_text = browser->search[0] != '\0';
    float button_room = ImGui::GetFrameHeight() + ImGui::GetStyle().ItemSpacing.x;
    ImGui::SetNextItemWidth(has_text ? -button_room : -FLT_MIN);
    bool has_changed =
        ImGui::InputTextWithHint("##search", "Search (Ctrl+F)", browser->search,
                                 sizeof browser->search, ImGuiInputTextFlags_AutoSelectAll);
    place("search");
    if (!has_text) return has_changed;
    ImGui::SameLine();
    bool is_cleared = ImGui::Button("\u00D7", ImVec2(ImGui::GetFrameHeight(), 0));
    place("clear search");
    if (is_cleared) browser->search[0] = '\0';
    return has_changed || is_cleared;
}

static void show_progress(const Content *content) {
    DioImportProgress progress = content_progress(content);
    char text[64];
    if (progress.total > 0) {
        snprintf(text, sizeof text, "Importing %d of %d", progress.done, progress.total);
        ImVec2 least = ImGui::GetCursorScreenPos();
        ImVec2 most(least.x + ImGui::GetContentRegionAvail().x * static_cast<float>(progress.done) /
                                  static_cast<float>(progress.total),
                    least.y - points(2));
        least.y -= points(4);
        ImGui::GetWindowDrawList()->AddRectFilled(least, most, color_accent);
    } else if (progress.finished) {
        int32_t count = dio_project_entry_count(content_project(content));
        snprintf(text, sizeof text, "%d asset%s", count, count == 1 ? "" : "s");
    } else {
        snprintf(text, sizeof text, "Updating...");
    }
    ImGui::TextDisabled("%s", text);
    place("progress: %s", text);
    if (progress.finished) place("up to date");
}

void show_browser(Studio *studio, PathQuestion &new_file) {
    Browser *browser = studio->browser;
    if (button("New Scene", "A place to arrange models, effects, lights and cameras"))
        ask_for_scene(studio, new_file);
    ImGui::SameLine();
    if (ImGui::GetContentRegionAvail().x < points(96)) ImGui::NewLine();
    if (button("New Effect", "Particles: sparks, smoke, or a swarm of models"))
        ask_for_effect(studio, new_file);
    if (show_search(browser)) {
        browser->is_outdated = true;
        ImGui::SetNextWindowScroll(ImVec2(0, 0));
    }
    ImGui::SetNextWindowContentSize(ImVec2(0, points(static_cast<float>(browser->rows.height))));
    ImGui::BeginChild("rows", ImVec2(0, -ImGui::GetTextLineHeightWithSpacing()));
    show_rows(browser, new_file);
    ImGui::EndChild();
    place("browser");
    show_progress(studio->content);
    studio->is_busy |= browser->is_outdated;
}
